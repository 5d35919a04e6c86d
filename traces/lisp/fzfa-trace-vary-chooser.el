;;; fzfa-trace-vary-chooser.el --- Lawful changes to a picker -*- lexical-binding: t; -*-

;;; Commentary:

;; Each changes how the picker works, and nothing that its user would miss.

;;; Code:

(require 'fzfa-trace-chooser)
(require 'fzfa-trace-fault)

(defun fzfa-trace-variant-decorated-rows ()
  "Put a face and a property of the subject's own on each row."
  (fzfa-trace-around fzfa-trace--read-choice (prompt table &rest others)
    (fzfa-trace-trigger)
    (apply original prompt
           (lambda (input predicate action)
             (let ((answer (funcall table input predicate action)))
               (if (eq action t) (mapcar (lambda (row) (propertize row 'face 'bold 'fzfa-row t)) answer) answer)))
           others)))

(defun fzfa-trace-variant-slow-idle-timers ()
  "Wait for a tenth of a second more of idleness, for a redraw or a preview."
  (fzfa-trace-around run-with-idle-timer (seconds &rest arguments)
    (fzfa-trace-trigger)
    (apply original (+ seconds 0.1) arguments)))

(defun fzfa-trace-variant-repeated-previews ()
  "Call a source's :preview twice for each selection."
  (fzfa-trace-around fzfa-trace--preview-handler (at options)
    (let* ((handler (funcall original at options)) (preview (plist-get handler :preview)))
      (plist-put handler :preview (lambda (text) (fzfa-trace-trigger) (funcall preview text) (funcall preview text))))))

(provide 'fzfa-trace-vary-chooser)
;;; fzfa-trace-vary-chooser.el ends here
