;;; fzfa-trace-break-poller.el --- Defects of the poll timer -*- lexical-binding: t; -*-

;;; Commentary:

;; These change the functions that the subject's poll function is made from.

;;; Code:

(require 'fzfa-trace-parameters)

(defun fzfa-trace-defect-commit-unrendered ()
  "Take a refresh that the frontend has declined for one that it has rendered."
  (fzfa-trace-around-private fzfa--make-poll-fn (sources alive-p refresh &rest others)
    (apply original sources alive-p (lambda () (or (funcall refresh) (fzfa-trace-trigger))) others)))

(defun fzfa-trace-defect-ownerless-publication ()
  "Go on publishing when the picker has lost its minibuffer."
  (fzfa-trace-around-private fzfa--make-poll-fn (sources alive-p &rest others)
    (apply original sources (lambda () (or (funcall alive-p) (fzfa-trace-trigger))) others)))

(provide 'fzfa-trace-break-poller)
;;; fzfa-trace-break-poller.el ends here
