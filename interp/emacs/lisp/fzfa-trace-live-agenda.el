;;; fzfa-trace-live-agenda.el --- Act between the turns of the command loop -*- lexical-binding: t; -*-

;;; Commentary:

;; A live trace is an agenda of small tasks.  The next one runs when Emacs has
;; settled: it has read every key so far, is idle, and has run the idle timers
;; that were due.  Tasks run from a timer, never from a command, because the
;; hooks of a command would redraw the frontend and hide a missing refresh.

;;; Code:

(require 'fzfa-trace-worker)

(defvar fzfa-trace-live--agenda nil
  "The functions that wait for Emacs to settle, soonest first.")

(defvar fzfa-trace-live--timer nil
  "The idle timer that will go on with the agenda, or nil.")

(defvar fzfa-trace-live--timers-running 0
  "How many timers are running, one inside another, as in a call of `sit-for'.")

(fzfa-trace-defstate fzfa-trace-live--pressed 0
  "The number of the last key that was asked for.")

(fzfa-trace-defstate fzfa-trace-live--read 0
  "The number of the last key whose command has begun.")

(fzfa-trace-defstate fzfa-trace-live--errand nil
  "What `fzfa-trace-live-command' will call, or nil.")

(defconst fzfa-trace-live-command-key "\C-^"
  "The key of `fzfa-trace-live-command'.")

(defun fzfa-trace-live--wake ()
  "Go on with the agenda when Emacs is idle."
  (unless fzfa-trace-live--timer
    (setq fzfa-trace-live--timer (run-with-idle-timer 0 nil #'fzfa-trace-live--advance))))

(defun fzfa-trace-live--count-key ()
  "Note that a key's command begins."
  (setq fzfa-trace-live--read (1+ fzfa-trace-live--read))
  (fzfa-trace-live--wake))

(defun fzfa-trace-live--due-p (timer)
  "Return non-nil if the idle TIMER is to run once, without delay."
  (and (not (timer--repeat-delay timer)) (time-equal-p (timer--time timer) 0)))

(defun fzfa-trace-live--advance ()
  "Run the next task if Emacs has settled."
  (setq fzfa-trace-live--timer nil)
  (when (and fzfa-trace-live--agenda (>= fzfa-trace-live--read fzfa-trace-live--pressed))
    (unless (or (> fzfa-trace-live--timers-running 1) (seq-some #'fzfa-trace-live--due-p timer-idle-list))
      (funcall (pop fzfa-trace-live--agenda)))
    (fzfa-trace-live--wake)))

(defun fzfa-trace-live-then (&rest tasks)
  "Put TASKS, which are functions, at the head of the agenda."
  (setq fzfa-trace-live--agenda (append tasks fzfa-trace-live--agenda))
  (fzfa-trace-live--wake))

(defun fzfa-trace-live-cue (&rest cue)
  "Send the plist CUE to whoever is at the terminal."
  (fzfa-trace-boot-reply (concat "!" (fzfa-trace-print `(:drawn ,fzfa-trace-live--read ,@cue)))))

(defun fzfa-trace-live-press-now (key)
  "Have KEY pressed at the terminal."
  (setq fzfa-trace-live--pressed (1+ fzfa-trace-live--pressed))
  (fzfa-trace-live-cue :press key))

(defun fzfa-trace-live-press (&rest keys)
  "Have each of KEYS pressed, once the one before it has been drawn."
  (apply #'fzfa-trace-live-then
         (mapcar (lambda (key) (lambda () (redisplay t) (fzfa-trace-live-press-now key))) keys)))

(defun fzfa-trace-live-call (function)
  "Call FUNCTION as the command of a key."
  (setq fzfa-trace-live--errand function)
  (fzfa-trace-live-press fzfa-trace-live-command-key))

(defun fzfa-trace-live-agenda-install ()
  "Start counting keys and running timers."
  (add-hook 'pre-command-hook #'fzfa-trace-live--count-key)
  (fzfa-trace-replace timer-event-handler (timer)
    (let ((fzfa-trace-live--timers-running (1+ fzfa-trace-live--timers-running)))
      (funcall original timer))))

(provide 'fzfa-trace-live-agenda)
;;; fzfa-trace-live-agenda.el ends here
