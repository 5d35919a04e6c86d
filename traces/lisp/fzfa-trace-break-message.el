;;; fzfa-trace-break-message.el --- Defects of messages -*- lexical-binding: t; -*-

;;; Commentary:

;; These replace or repeat the function through which the subject tells the user.

;;; Code:

(require 'fzfa-trace-fault)

(defun fzfa-trace-defect-cue-from-worker ()
  "Silence the echo under any minibuffer, but give the cue from the current buffer."
  (fzfa-trace-around fzfa--print (format &rest arguments)
    (if (or (minibufferp) (not (active-minibuffer-window)))
        (apply original format arguments)
      (fzfa-trace-trigger)
      (let ((text (apply #'format format arguments)))
        (let ((inhibit-message t))
          (message "%s" text))
        (minibuffer-message "%s" text)))))

(defun fzfa-trace-defect-told-twice ()
  "Give each message twice."
  (fzfa-trace-around fzfa--print (&rest arguments)
    (apply original arguments)
    (fzfa-trace-trigger)
    (apply original arguments)))

(defun fzfa-trace-defect-never-told ()
  "Give no message."
  (fzfa-trace-around fzfa--print (&rest _)
    (fzfa-trace-trigger)))

(provide 'fzfa-trace-break-message)
;;; fzfa-trace-break-message.el ends here
