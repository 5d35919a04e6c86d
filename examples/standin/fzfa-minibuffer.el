;;; fzfa-minibuffer.el --- Set up a picker's minibuffer -*- lexical-binding: t; -*-

;;; Commentary:

;; Its keys, its hooks and the call of `completing-read'.

;;; Code:

(require 'fzfa-frontend)
(require 'fzfa-narrow)

(defvar ivy--actions-list)
(defvar ivy-completing-read-dynamic-collection)

(defun fzfa--after-command ()
  "Bring this minibuffer's prompt and cursor up to date.
Also make up for a redraw that its picker missed under another."
  (when-let* ((picker fzfa--minibuffer-session))
    (when (fzfa--picker-overdue picker)
      (fzfa--refresh picker))
    (when (bound-and-true-p icomplete-mode)
      (fzfa--mark-cursor))
    (fzfa--follow-selection picker)
    (fzfa--decorate picker)))

(defun fzfa--keymap (picker)
  "Return a child of this minibuffer's keymap that has PICKER's keys."
  (let ((map (make-sparse-keymap)))
    (set-keymap-parent map (current-local-map))
    (dolist (key '(" " "?"))
      (define-key map key #'self-insert-command))
    (pcase-dolist (`(,key . ,command) `((,fzfa-display-key . fzfa-cycle-display)
                                        (,fzfa-preview-key . fzfa-preview-current)
                                        (,fzfa-apply-key . fzfa-apply-current)))
      (when key
        (define-key map (kbd key) command)))
    (when (and fzfa-multi-narrow-key (not (fzfa--lone-source picker)))
      (define-key map (kbd fzfa-multi-narrow-key) (if (bound-and-true-p ivy-mode) 'ivy-dispatching-call #'fzfa-narrow)))
    map))

(defun fzfa--release-minibuffer ()
  "Mark the current minibuffer as no picker's, and tell that one what it held."
  (when fzfa--minibuffer-session
    (setf (fzfa--picker-last-input fzfa--minibuffer-session) (minibuffer-contents-no-properties)))
  (setq fzfa--minibuffer-session nil))

(defun fzfa--claim-minibuffer (picker decorated)
  "Make the current minibuffer PICKER's.  If DECORATED, hide the frontend's count."
  (setq fzfa--minibuffer-session picker)
  (add-hook 'minibuffer-exit-hook #'fzfa--release-minibuffer nil t)
  (add-hook 'post-command-hook #'fzfa--after-command 90 t)
  (use-local-map (fzfa--keymap picker))
  (when-let* ((source (fzfa--picker-narrowed picker)))
    (fzfa--fold-line source))
  (when decorated
    (setq-local vertico-count-format nil
                icomplete-matches-format nil)
    (when (bound-and-true-p ivy-mode)
      (setq-local ivy-count-format ""
                  ivy-pre-prompt-function (lambda () (or (fzfa--decoration picker) "")))))
  ;; A frontend may ignore the position that it was given.
  (when-let* ((input (fzfa--initial-input picker)))
    (goto-char (+ (minibuffer-prompt-end) (if (consp input) (cdr input) (length input)))))
  (setq-local completion-styles '(fzfa))
  ;; Ivy has read this by now, and a nested prompt must not inherit it.
  (setq ivy-completing-read-dynamic-collection nil)
  (when (bound-and-true-p icomplete-mode)
    (setq-local icomplete-show-matches-on-no-input t
                icomplete-compute-delay 0
                resize-mini-windows nil)))

(defun fzfa--must-match-p (picker)
  "Return non-nil if PICKER takes no text but a candidate."
  (let ((lone (fzfa--lone-source picker)))
    (cond ((null lone))
          ((plist-member (fzfa-source-spec lone) :require-match) (fzfa--spec-get lone :require-match))
          (t (not (fzfa--spec-get lone :command))))))

(defun fzfa--prompt (picker)
  "Read one of PICKER's candidates, and return the text."
  (let* ((lone (fzfa--lone-source picker))
         (decorated (funcall fzfa-prompt-function (fzfa--prompt-data picker)))
         (completion-category-overrides (fzfa--category-overrides picker))
         ;; Ivy reads these before it sets up its minibuffer.
         (ivy-completing-read-dynamic-collection t)
         (ivy--actions-list (fzfa--ivy-actions picker (bound-and-true-p ivy--actions-list))))
    (when (and (bound-and-true-p icomplete-mode) (not (advice-member-p #'fzfa--icomplete-fit-mini-window 'icomplete-exhibit)))
      (advice-add 'icomplete-exhibit :after #'fzfa--icomplete-fit-mini-window)
      (fzfa--on-revoke (fzfa--picker-lease picker) #'advice-remove 'icomplete-exhibit #'fzfa--icomplete-fit-mini-window))
    (minibuffer-with-setup-hook (lambda () (fzfa--claim-minibuffer picker decorated))
      (completing-read (fzfa--picker-prompt picker) (fzfa--table picker) nil (fzfa--must-match-p picker)
                       (fzfa--initial-input picker) (fzfa--spec-get lone :history) (fzfa--spec-get lone :default)))))

(provide 'fzfa-minibuffer)
;;; fzfa-minibuffer.el ends here
