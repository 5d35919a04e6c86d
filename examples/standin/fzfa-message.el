;;; fzfa-message.el --- Tell the user without hiding a prompt -*- lexical-binding: t; -*-

;;; Commentary:

;; Under a picker a message is logged, and shown beside the input.

;;; Code:

(require 'fzfa-state)

(defun fzfa--minibuffer-owner-p (&optional session)
  "Return non-nil if SESSION, or by default any picker, owns the minibuffer."
  (when-let* ((window (active-minibuffer-window))
              (owner (buffer-local-value 'fzfa--minibuffer-session (window-buffer window))))
    (or (null session) (eq owner session))))

(defun fzfa--print (format-string &rest arguments)
  "Log and show what FORMAT-STRING makes of ARGUMENTS, hiding no prompt."
  (let ((text (apply #'format format-string arguments)))
    (if (fzfa--minibuffer-owner-p)
        (let ((owner (window-buffer (active-minibuffer-window))))
          (let ((inhibit-message t))
            (message "%s" text))
          (with-current-buffer owner
            (minibuffer-message "%s" text)))
      (message "%s" text))))

(provide 'fzfa-message)
;;; fzfa-message.el ends here
