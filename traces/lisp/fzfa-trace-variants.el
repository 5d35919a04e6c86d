;;; fzfa-trace-variants.el --- Lawful changes to the subject -*- lexical-binding: t; -*-

;;; Commentary:

;; A variant changes how the subject works and nothing that a user would miss.
;; An oracle that rejects one is pinning a mechanism.

;;; Code:

(require 'fzfa-trace-fault)
(require 'fzfa-trace-picker)

(defun fzfa-trace-variant-unqueued-refresh ()
  "Run at once what an answer would leave to a timer."
  (fzfa-trace-around fzfa-trace--answer-request (request list)
    (let ((before (append fzfa-trace-queue fzfa-trace--timers nil)))
      (funcall original request list)
      (dolist (timer (seq-difference (append fzfa-trace-queue fzfa-trace--timers) before #'eq))
        (fzfa-trace-trigger)
        (fzfa-trace--fire timer)))))

(defun fzfa-trace-variant-plain-timers ()
  "Use a plain timer wherever an idle one would do."
  (fzfa-trace-around run-with-idle-timer (&rest arguments)
    (fzfa-trace-trigger)
    (let (fzfa-trace--traps) (apply #'run-with-timer arguments))))

(defun fzfa-trace-variant-idle-delays ()
  "Wait for a twentieth of a second more, of idleness or after the shortest delays."
  (fzfa-trace-around run-with-idle-timer (seconds &rest arguments)
    (fzfa-trace-trigger)
    (apply original (+ seconds 0.05) arguments))
  (fzfa-trace-around run-with-timer (seconds repeat &rest arguments)
    (apply original (if (and (numberp seconds) (< 0 seconds 0.0125) (not repeat) (fzfa-trace-trigger)) (+ seconds 0.05) seconds)
           repeat arguments)))

(defun fzfa-trace-variant-extra-status ()
  "Ask for each status twice."
  (fzfa-trace-around fzfa-trace--status (&rest arguments)
    (fzfa-trace-trigger)
    (apply original arguments)
    (apply original arguments)))

(defun fzfa-trace-variant-deferred-stops ()
  "Stop commands from a timer."
  (fzfa-trace-around fzf-native-async-stop (handle)
    (fzfa-trace-trigger)
    (run-with-idle-timer 0 nil original handle)))

(defun fzfa-trace-variant-copied-answers ()
  "Keep a copy of each answer, and not the producer's own list."
  (fzfa-trace-around fzfa-trace--answer-request (request list)
    (fzfa-trace-trigger)
    (funcall original request (mapcar #'copy-sequence list))))

(defun fzfa-trace-variant-reworded-reports ()
  "Report each failure in more words."
  (fzfa-trace-around message (format-string &rest arguments)
    (apply original (if (and format-string (not fzfa-trace-printing) (fzfa-trace-trigger)) (concat "Sorry: " format-string) format-string)
           arguments)))

(defun fzfa-trace-variant-cue-before-log ()
  "Give a message's cue before its entry in the log."
  (fzfa-trace-around fzfa-trace-print-from (&rest arguments)
    (apply original arguments)
    (fzfa-trace-trigger)
    (setq fzfa-trace-events (nreverse fzfa-trace-events))))

(provide 'fzfa-trace-variants)
;;; fzfa-trace-variants.el ends here
