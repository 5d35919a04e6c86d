;;; fzfa-narrow.el --- Show one of several sources -*- lexical-binding: t; -*-

;;; Commentary:

;; The narrow key opens a menu in place of the prompt.  Ivy has a menu of its
;; own, so there the same keys are actions.

;;; Code:

(require 'fzfa-lookup)
(require 'fzfa-prompt)

(defvar fzfa-multi-narrow-key "<"
  "The key that opens the narrow menu, and there shows all sources, or nil.")

(defun fzfa--narrow-choices (picker)
  "Return (KEY SOURCE LABEL) for each way to narrow PICKER.  A nil SOURCE is all."
  (append (seq-keep (lambda (source)
                      (when-let* ((key (fzfa--spec-get source :narrow)))
                        (list key source (fzfa--label picker source))))
                    (fzfa--picker-sources picker))
          (and fzfa-multi-narrow-key (list (list fzfa-multi-narrow-key nil "all")))))

(defun fzfa--narrow (picker source)
  "Have PICKER, which owns the minibuffer, show only SOURCE, or all if that is nil."
  (with-current-buffer (window-buffer (active-minibuffer-window))
    (unless (eq source (fzfa--picker-narrowed picker))
      (fzfa--hide-line (fzfa--picker-narrowed picker)))
    (setf (fzfa--picker-narrowed picker) source))
  ;; The input may be as it was, and then no frontend would ask again.
  (fzfa--refresh-soon picker))

(defun fzfa--format-narrow-hint (picker)
  "Return the text of PICKER's narrow menu."
  (mapconcat (pcase-lambda (`(,key ,source ,label))
               (let ((entry (format "%s:%s " key label)))
                 (if (and source (eq source (fzfa--picker-narrowed picker)))
                     (propertize entry 'face 'minibuffer-prompt)
                   entry)))
             (fzfa--narrow-choices picker)))

(defun fzfa--read-narrow-key (picker)
  "Show PICKER's menu until a key is pressed.  Return that, or nil for a quit."
  (setf (fzfa--picker-menu picker) (fzfa--format-narrow-hint picker))
  (unwind-protect
      (condition-case nil
          (progn (fzfa--decorate picker)
                 ;; `read-char' draws nothing if its key is waiting already.
                 (redisplay)
                 (key-description (vector (read-char))))
        (quit nil))
    (setf (fzfa--picker-menu picker) nil)
    (fzfa--decorate picker)))

(defun fzfa-narrow ()
  "Ask which source to show."
  (interactive)
  (let ((picker fzfa--minibuffer-session))
    (when-let* ((choice (assoc (fzfa--read-narrow-key picker) (fzfa--narrow-choices picker))))
      (fzfa--narrow picker (cadr choice)))))

(defun fzfa--ivy-actions (picker others)
  "Return Ivy's plist of actions OTHERS, or a copy with those that narrow PICKER."
  (if (not (bound-and-true-p ivy-mode))
      others
    (plist-put (copy-sequence others) t
               (mapcar (pcase-lambda (`(,key ,source ,label))
                         (list key (lambda (_candidate) (fzfa--narrow picker source)) (concat "show " label)))
                       (and (not (fzfa--lone-source picker)) (fzfa--narrow-choices picker))))))

(provide 'fzfa-narrow)
;;; fzfa-narrow.el ends here
