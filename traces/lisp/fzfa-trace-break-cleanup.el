;;; fzfa-trace-break-cleanup.el --- Defects that leak -*- lexical-binding: t; -*-

;;; Commentary:

;; One leak of each kind that the teardown looks for.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-trace-parameters)

(defun fzfa-trace--leak-in-picker (acquire)
  "Call ACQUIRE whenever a picker opens, and never undo that."
  (fzfa-trace-around fzfa--read (&rest arguments)
    (fzfa-trace-trigger)
    (funcall acquire)
    (apply original arguments)))

(defun fzfa-trace-defect-leaked-handle ()
  "Leave a source's command running when the source is stopped."
  (fzfa-trace-around-private fzfa-source--stop (source)
    (cl-letf (((symbol-function 'fzf-native-async-stop) (lambda (_) (fzfa-trace-trigger))))
      (funcall original source))))

(defun fzfa-trace-defect-leaked-timer ()
  "Leave a repeating timer behind a picker."
  (fzfa-trace--leak-in-picker (lambda () (run-with-timer 1 1 #'ignore))))

(defun fzfa-trace-defect-leaked-buffer ()
  "Leave a buffer behind a picker."
  (fzfa-trace--leak-in-picker (lambda () (generate-new-buffer " *leaked*"))))

(defun fzfa-trace-defect-leaked-process ()
  "Leave a process behind a picker."
  (fzfa-trace--leak-in-picker
   (lambda () (make-pipe-process :name "leaked" :buffer (current-buffer) :noquery t :sentinel #'ignore))))

(defun fzfa-trace-defect-leaked-overlay ()
  "Leave an overlay behind a picker."
  (fzfa-trace--leak-in-picker (lambda () (make-overlay (point-min) (point-min)))))

(defun fzfa-trace-defect-leaked-hook ()
  "Leave a function on a global hook behind a picker."
  (fzfa-trace--leak-in-picker (lambda () (add-hook 'post-command-hook #'ignore))))

(defun fzfa-trace-defect-leaked-advice ()
  "Leave advice on the frontend behind a picker."
  (fzfa-trace--leak-in-picker (lambda () (advice-add 'icomplete-exhibit :after #'ignore))))

(defun fzfa-trace-defect-leaked-marker ()
  "Leave a picker's minibuffer marked as owned when it closes."
  (let ((mark (lambda ()
                (fzfa-trace-trigger)
                (set (make-local-variable 'fzfa--minibuffer-session) t))))
    (fzfa-trace-around fzfa--read (&rest arguments)
      (minibuffer-with-setup-hook (lambda () (add-hook 'minibuffer-exit-hook mark 100 t))
        (apply original arguments)))))

(defun fzfa-trace-defect-timer-after-stop ()
  "Leave a repeating timer behind a stopped source."
  (fzfa-trace-around-private fzfa-source--stop (source)
    (fzfa-trace-trigger)
    (run-with-timer 1 1 #'ignore)
    (funcall original source)))

(provide 'fzfa-trace-break-cleanup)
;;; fzfa-trace-break-cleanup.el ends here
