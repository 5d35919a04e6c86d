;;; fzfa-preview.el --- Act on the selection while a picker stays open -*- lexical-binding: t; -*-

;;; Commentary:

;; Previews and :apply.  Both run in the window that the picker was called from.
;; Each change of the selection starts the preview's delay afresh.

;;; Code:

(require 'fzfa-choice)
(require 'fzfa-message)
(require 'fzfa-visit)

(defvar fzfa-preview-delay nil
  "The idle seconds after which the selection is previewed, or nil for never.")

(defvar fzfa-preview-key "C-c C-p"
  "The key that previews the selection at once, or nil.")

(defvar fzfa-apply-key "C-M-m"
  "The key that acts on the selection and keeps the picker open, or nil.")

(defun fzfa--selection (picker)
  "Return the choice that is selected in PICKER, if that owns the minibuffer."
  (when (fzfa--minibuffer-owner-p picker)
    (with-current-buffer (window-buffer (active-minibuffer-window))
      (when-let* ((text (cond ((bound-and-true-p ivy-mode)
                               (nth (or (bound-and-true-p ivy--index) 0) (bound-and-true-p ivy--all-candidates)))
                              ((bound-and-true-p vertico-mode)
                               (nth (or (bound-and-true-p vertico--index) 0) (bound-and-true-p vertico--candidates)))
                              (t (car-safe completion-all-sorted-completions)))))
        (fzfa--find-row picker text)))))

(defun fzfa--call-handler (source handler &rest arguments)
  "Call SOURCE's HANDLER with ARGUMENTS, in its directory.  Report an error in it."
  (condition-case problem
      (with-temp-buffer
        (setq default-directory (fzfa-source-directory source))
        (apply handler arguments))
    (error (fzfa--print "A handler failed: %s" (error-message-string problem)))))

(defun fzfa--tell-preview (source event &rest arguments)
  "Call SOURCE's preview handler for EVENT, if it has one, with ARGUMENTS."
  (when-let* ((handler (plist-get (fzfa-source-previewer source) event)))
    (apply #'fzfa--call-handler source handler arguments)))

(defun fzfa--open-previews (picker)
  "Give PICKER's sources their preview handlers, and set those up."
  (dolist (source (fzfa--picker-sources picker))
    (setf (fzfa-source-previewer source)
          (pcase (fzfa--spec-get source :preview)
            ('nil (fzfa--category-previewer (fzfa--spec-get source :category)))
            ((and (pred functionp) function) (list :preview function))
            (handlers handlers)))
    (fzfa--tell-preview source :setup)))

(defun fzfa--close-previews (picker choice)
  "Tell PICKER's previews that it has ended with CHOICE, which may be nil.
Emacs has put the windows back, so show again what :apply visited."
  (fzfa--revoke (fzfa--picker-previewing picker))
  (dolist (source (fzfa--picker-sources picker))
    (fzfa--tell-preview source :exit))
  (dolist (source (fzfa--picker-sources picker))
    (fzfa--tell-preview source :return (and (eq source (car choice)) (cdr choice))))
  (when (buffer-live-p (fzfa--picker-applied picker))
    (switch-to-buffer (fzfa--picker-applied picker))))

(defun fzfa--preview (picker &optional again)
  "Preview PICKER's selection, if that is new or AGAIN is non-nil."
  (when-let* ((choice (fzfa--selection picker))
              (last (or (fzfa--picker-previewed picker) '(nil)))
              ((or again (not (eq (car choice) (car last))) (not (equal (cdr choice) (cdr last))))))
    (setf (fzfa--picker-previewed picker) choice)
    (with-selected-window (fzfa--picker-origin picker)
      (fzfa--tell-preview (car choice) :preview (cdr choice)))))

(defun fzfa--follow-selection (picker)
  "Have PICKER's selection previewed as `fzfa-preview-delay' says."
  (let ((lease (fzfa--renew (fzfa--picker-previewing picker) (fzfa--lease))))
    (cond ((null fzfa-preview-delay))
          ((zerop fzfa-preview-delay) (fzfa--preview picker))
          (t (fzfa--on-revoke lease #'cancel-timer (run-with-idle-timer fzfa-preview-delay nil #'fzfa--preview picker))))))

(defun fzfa-preview-current ()
  "Preview the selection."
  (interactive)
  (fzfa--preview fzfa--minibuffer-session t))

(defun fzfa-apply-current ()
  "Give the selection to its source's :apply, or else visit it."
  (interactive)
  (when-let* ((picker fzfa--minibuffer-session)
              (choice (fzfa--selection picker))
              (source (car choice))
              (handler (or (fzfa--spec-get source :apply) (fzfa--category-visitor (fzfa--spec-get source :category)))))
    (with-selected-window (fzfa--picker-origin picker)
      (fzfa--call-handler source handler (fzfa--resolve source (cdr choice)))
      (setf (fzfa--picker-applied picker) (window-buffer)))))

(provide 'fzfa-preview)
;;; fzfa-preview.el ends here
