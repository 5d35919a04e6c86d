;;; fzfa-trace-settle.el --- Let the world go quiet -*- lexical-binding: t; -*-

;;; Commentary:

;; While the user does nothing, every kind of timer fires as Emacs would fire it:
;; by its delay or period.  Among equals, plain timers fire in the order in which
;; they were set, and idle ones newest first.

;;; Code:

(require 'fzfa-trace-clock)

(defconst fzfa-trace--idle-ticks 12
  "How often a repeating timer fires to no effect before it is left to rest.")

(defun fzfa-trace--take-queued (idle)
  "Take from the queue, in Emacs's order, the timers that are due after IDLE."
  (let (plain due rest)
    (dolist (timer fzfa-trace-queue)
      (cond ((not (timer--idle-delay timer)) (push timer plain))
            ((> (fzfa-trace--due timer) idle) (push timer rest))
            (t (push timer due))))
    (setq fzfa-trace--queue-end rest fzfa-trace-queue (nreverse rest))
    (nconc (nreverse plain) (fzfa-trace--by-due due))))

(defsubst fzfa-trace--next-timer (start resting)
  "Return (TIME . TIMER) for the next timer in a pause since START, or nil.
Leave out those in RESTING."
  (let (next)
    (dolist (timer (if (or fzfa-trace--timers fzfa-trace-queue)
                       (append (take 1 fzfa-trace--timers) fzfa-trace-queue fzfa-trace--tickers)
                     fzfa-trace--tickers)
                   next)
      (let ((time (+ (fzfa-trace--due timer) (if (timer--idle-delay timer) start 0))))
        (when (and (not (memq timer resting)) (or (not next) (< time (car next))))
          (setq next (cons time timer)))))))

(defsubst fzfa-trace--news ()
  "Return the newest part of the history that is not the passing of time."
  (if (eq (car-safe (car fzfa-trace--history)) 'time) (cdr fzfa-trace--history) fzfa-trace--history))

(defun fzfa-trace-wait (milliseconds &optional progress)
  "Let Emacs be idle for MILLISECONDS.
Call PROGRESS, if given, whenever no timer is ready.  It does what the world
would do meanwhile, and returns non-nil if that was anything."
  (let* ((start fzfa-trace--now) (until (+ start milliseconds)) (rounds fzfa-trace--patience)
         (news (fzfa-trace--news)) (ticks 0) (stirred start) fired resting next)
    (while (and (> (setq rounds (1- rounds)) 0)
                (cond
                 ((setq next (and fzfa-trace-queue (fzfa-trace--take-queued (- fzfa-trace--now start))))
                  (mapc #'fzfa-trace--fire next))
                 ((and progress (funcall progress)))
                 ((and (setq next (fzfa-trace--next-timer start resting)) (<= (car next) until))
                  (fzfa-trace--advance (car next))
                  (let ((timer (cdr next)))
                    (cond ((not (timer--repeat-delay timer)) (fzfa-trace--fire timer))
                          ((timer--idle-delay timer)
                           (push timer fired)
                           (push timer resting)
                           (fzfa-trace--call timer))
                          (t (setf (fzfa-trace--due timer)
                                   (+ fzfa-trace--now (max 1 (fzfa-trace--milliseconds (timer--repeat-delay timer)))))
                             (fzfa-trace--call timer)
                             ;; Half a second outlasts a throttle, so further ticks would only cost time.
                             (when (and (> (setq ticks (1+ ticks)) fzfa-trace--idle-ticks) (> (- fzfa-trace--now stirred) 512))
                               (push timer resting)))))
                  t)))
      (unless (eq news (setq news (fzfa-trace--news)))
        (setq ticks 0 stirred fzfa-trace--now resting fired)))
    (fzfa-trace--advance until)))

(defun fzfa-trace-settle (&optional progress)
  "Read the keys that wait, and let the world go quiet.  No trap springs meanwhile.
PROGRESS is as for `fzfa-trace-wait'."
  (setq fzfa-trace-input-pending nil)
  (if (or progress fzfa-trace-queue fzfa-trace--timers fzfa-trace--tickers)
      (let (fzfa-trace--traps)
        (fzfa-trace-wait fzfa-trace-settle-time progress))
    (fzfa-trace--advance (+ fzfa-trace--now fzfa-trace-settle-time))))

(provide 'fzfa-trace-settle)
;;; fzfa-trace-settle.el ends here
