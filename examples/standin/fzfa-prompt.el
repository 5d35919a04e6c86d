;;; fzfa-prompt.el --- Show counts or a menu in place of the prompt -*- lexical-binding: t; -*-

;;; Commentary:

;; The text comes from `fzfa-prompt-function'.  Ivy draws it, and elsewhere an overlay.

;;; Code:

(require 'fzfa-message)

(declare-function ivy--insert-prompt "ext:ivy")

(defvar fzfa-prompt-function #'ignore
  "A function that returns the text to show as the prompt, or nil.
It gets the plist of `fzfa--prompt-data'.")

(defun fzfa--prompt-data (picker)
  "Return the plist that tells `fzfa-prompt-function' what PICKER shows."
  (let* ((sources (fzfa--picker-sources picker))
         (narrowed (fzfa--picker-narrowed picker))
         (lone (fzfa--lone-source picker))
         (command (and (fzfa--spec-get lone :command) (fzfa-source-line lone))))
    (list :source-kind (cond (command :command) (lone :candidates) (t :multi))
          :prompt (if (bound-and-true-p ivy-mode) "" (fzfa--picker-prompt picker))
          :directory (and (or command (fzfa--spec-get lone :directory)) (fzfa-source-directory lone))
          :command command
          :narrow-name (and narrowed (not lone) (fzfa--label picker narrowed))
          :index (cond ((bound-and-true-p ivy-mode) (bound-and-true-p ivy--index))
                       ((bound-and-true-p vertico-mode) (max 0 (or (bound-and-true-p vertico--index) 0))))
          :filtered (apply #'+ (mapcar #'fzfa-source-found sources))
          :total (apply #'+ (mapcar #'fzfa-source-total sources)))))

(defun fzfa--decoration (picker)
  "Return the text that PICKER shows as its prompt, or nil."
  (or (fzfa--picker-menu picker)
      (and (fzfa--picker-query picker) (funcall fzfa-prompt-function (fzfa--prompt-data picker)))))

(defun fzfa--decorate (picker)
  "Redraw PICKER's prompt, if it owns the minibuffer."
  (when (fzfa--minibuffer-owner-p picker)
    (with-current-buffer (window-buffer (active-minibuffer-window))
      (if (bound-and-true-p ivy-mode)
          (ivy--insert-prompt)
        (let ((text (fzfa--decoration picker))
              (lease (fzfa--renew (fzfa--picker-cover picker) (fzfa--lease))))
          (when text
            (fzfa--cover lease (point-min) (minibuffer-prompt-end) text)))))))

(provide 'fzfa-prompt)
;;; fzfa-prompt.el ends here
