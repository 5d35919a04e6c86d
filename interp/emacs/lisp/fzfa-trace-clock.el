;;; fzfa-trace-clock.el --- Virtual time and timers -*- lexical-binding: t; -*-

;;; Commentary:

;; Timers fire only when a trace lets them.  The clock counts in 1024ths of a
;; second, called milliseconds, so that no sum or difference is ever rounded.
;; A timer is one of Emacs's own.  One that `timer-activate' has started is also on
;; `timer-list', where a package that reuses its timers looks for it.

;;; Code:

(require 'fzfa-trace-step)

(defconst fzfa-trace-settle-time 2048
  "How long a settle lasts.")

(defconst fzfa-trace--epoch 4000000000
  "The second at which the clock starts.
It is far ahead, so Emacs never finds one of these timers due.")

(fzfa-trace-defstate fzfa-trace--now 0
  "The virtual time.")

(fzfa-trace-defstate fzfa-trace-queue nil
  "The one-shot timers that wait only for their turn or for idleness, oldest first.")

(fzfa-trace-defstate fzfa-trace--queue-end nil
  "The last cell of `fzfa-trace-queue', if that is not empty.")

(fzfa-trace-defstate fzfa-trace--timers nil
  "The one-shot timers that wait for a time, soonest first.")

(fzfa-trace-defstate fzfa-trace--tickers nil
  "The repeating timers, oldest first.")

(fzfa-trace-defstate fzfa-trace--logged nil
  "Non-nil if an injected error has ended a timer in this step.")

(fzfa-trace-defstate fzfa-trace-input-pending nil
  "Non-nil while a key waits to be read.")

(defmacro fzfa-trace--due (timer)
  "Return when TIMER is due, or for an idle one after how much idleness."
  `(timer--integral-multiple ,timer))

(defsubst fzfa-trace--milliseconds (seconds)
  "Return SECONDS, which may be nil, in virtual time."
  (if (memq seconds '(0 nil)) 0 (round (* 1024 (if (numberp seconds) seconds (float-time seconds))))))

(defun fzfa-trace--current-time ()
  "Return the virtual time as a Lisp timestamp."
  (cons (+ (* 1024 fzfa-trace--epoch) fzfa-trace--now) 1024))

(defsubst fzfa-trace--advance (time)
  "Move the clock on to TIME, unless that has passed."
  (when (> time fzfa-trace--now)
    (setq fzfa-trace--now time)
    (if (eq (car-safe (car fzfa-trace--history)) 'time)
        (setcar (cdar fzfa-trace--history) time)
      (fzfa-trace-record time time))))

;;;; Setting and cancelling

(defun fzfa-trace--start-timer (timer delay)
  "Start TIMER, to be due after DELAY, and return it."
  (let ((idle (timer--idle-delay timer)) (repeat (timer--repeat-delay timer)))
    (unless idle
      (fzfa-trace-seam 'timer)
      (fzfa-trace-record timer delay (if repeat (fzfa-trace--milliseconds repeat) 'none)))
    (setf (fzfa-trace--due timer) (if idle delay (+ fzfa-trace--now delay)))
    (cond (repeat (setq fzfa-trace--tickers (nconc fzfa-trace--tickers (list timer))))
          ((or idle (<= delay 0))
           (setq fzfa-trace--queue-end (if fzfa-trace-queue
                                           (setcdr fzfa-trace--queue-end (list timer))
                                         (setq fzfa-trace-queue (list timer)))))
          (t (setq fzfa-trace--timers (fzfa-trace--by-due (nconc fzfa-trace--timers (list timer))))))
    timer))

(defun fzfa-trace--by-due (timers)
  "Sort TIMERS by when they are due.  Equal ones keep their order."
  (if (cdr timers) (sort timers (lambda (a b) (< (fzfa-trace--due a) (fzfa-trace--due b)))) timers))

(defun fzfa-trace--cancel (timer)
  "Forget TIMER."
  (setf (timer--triggered timer) t)
  (when timer-list
    (setq timer-list (delq timer timer-list)))
  (cond ((eq timer (car fzfa-trace-queue)) (pop fzfa-trace-queue))
        ((memq timer fzfa-trace-queue) (setq fzfa-trace--queue-end (last (delq timer fzfa-trace-queue))))
        (t (setq fzfa-trace--timers (delq timer fzfa-trace--timers)
                 fzfa-trace--tickers (delq timer fzfa-trace--tickers))))
  nil)

(defun fzfa-trace--activate (timer idle)
  "Start TIMER, whose time has been set, as one for idleness if IDLE."
  (fzfa-trace--cancel timer)
  (setf (timer--idle-delay timer) idle (timer--triggered timer) nil)
  (fzfa-trace--start-timer timer (fzfa-trace--milliseconds (time-subtract (timer--time timer) (and idle 0))))
  (unless idle
    (push timer timer-list))
  nil)

(defun fzfa-trace-timers ()
  "Return how long each one-shot timer has to go."
  (mapcar (lambda (timer) (- (fzfa-trace--due timer) fzfa-trace--now)) fzfa-trace--timers))

;;;; Firing

(defun fzfa-trace--call (timer)
  "Call TIMER's function as Emacs does: an injected error ends only that call."
  (let ((inhibit-quit t))
    (condition-case nil
        (save-current-buffer (apply (timer--function timer) (timer--args timer)))
      (fzfa-trace-injected (setq fzfa-trace--logged t)))
    (when quit-flag
      (setq quit-flag nil)
      (signal 'quit nil))))

(defun fzfa-trace--fire (timer)
  "Forget TIMER and call its function, unless it has been cancelled."
  (unless (timer--triggered timer)
    (fzfa-trace--cancel timer)
    (fzfa-trace--call timer)))

(defmacro fzfa-trace-firing (&rest body)
  "Run BODY, which fires timers, and end in an injected error if one of them did."
  `(let (fzfa-trace--logged)
     ,@body
     (when fzfa-trace--logged
       (signal 'fzfa-trace-injected nil))))

(defconst fzfa-trace-moment 64
  "The longest wait that a user takes for none.")

(defun fzfa-trace-pass-moment ()
  "Fire the one-shot timers that are due within a moment, but none that those set.
Return non-nil if there were any."
  (when-let* ((until (+ fzfa-trace--now fzfa-trace-moment))
              (timers (seq-filter (lambda (timer) (<= (fzfa-trace--due timer) until)) fzfa-trace--timers)))
    (fzfa-trace-firing
     (dolist (timer timers)
       (fzfa-trace--advance (fzfa-trace--due timer))
       (fzfa-trace--fire timer)))
    t))

(defun fzfa-trace-run (which)
  "Fire the queued timer at position WHICH, the oldest for nil, or `all' of them.
A subject that has queued nothing may have set a short timer instead."
  (cond ((not fzfa-trace-queue) (when fzfa-trace--timers (fzfa-trace-pass-moment)))
        ((eq which 'all) (fzfa-trace-firing (mapc #'fzfa-trace--fire (copy-sequence fzfa-trace-queue))))
        (t (when-let* ((timer (nth (1- (or which 1)) fzfa-trace-queue)))
             (fzfa-trace-firing (fzfa-trace--fire timer))))))

(defun fzfa-trace-tick ()
  "Fire each repeating timer once."
  (fzfa-trace-firing (mapc #'fzfa-trace--call (copy-sequence fzfa-trace--tickers))))

(defconst fzfa-trace--patience 1000
  "How many rounds of timers one step allows.  Only an endless chain needs more.")

(defun fzfa-trace-pass (milliseconds)
  "Let MILLISECONDS pass while Emacs is busy, so that only one-shot timers fire."
  (let ((until (+ fzfa-trace--now milliseconds)) (rounds fzfa-trace--patience) timer)
    (fzfa-trace-firing
     (while (and (setq timer (or (seq-find (lambda (queued) (not (timer--idle-delay queued))) fzfa-trace-queue)
                                 (car fzfa-trace--timers)))
                 (<= (fzfa-trace--due timer) until)
                 (> (setq rounds (1- rounds)) 0))
       (fzfa-trace--advance (fzfa-trace--due timer))
       (fzfa-trace--fire timer))
     (fzfa-trace--advance until))))

(defun fzfa-trace-clock-install ()
  "Replace Emacs's time, timers and keyboard."
  (fzfa-trace-replace run-at-time (time repeat function &rest arguments)
    (if (or (numberp time) (not time))
        (fzfa-trace--start-timer (vector nil 0 0 0 repeat function arguments nil 0 nil) (fzfa-trace--milliseconds time))
      (apply original time repeat function arguments)))
  (fset 'run-with-timer (symbol-function 'run-at-time))
  (fzfa-trace-replace run-with-idle-timer (seconds repeat function &rest arguments)
    (fzfa-trace--start-timer (vector nil 0 0 0 repeat function arguments 'idle 0 nil) (fzfa-trace--milliseconds seconds)))
  (fzfa-trace-replace timer-activate (timer &rest _) (fzfa-trace--activate timer nil))
  (fzfa-trace-replace timer-activate-when-idle (timer &rest _) (fzfa-trace--activate timer 'idle))
  (fzfa-trace-replace cancel-timer (timer)
    (timer--check timer)
    (fzfa-trace--cancel timer))
  (fzfa-trace-replace float-time (&optional time)
    (if time (funcall original time) (+ fzfa-trace--epoch (/ fzfa-trace--now 1024.0))))
  (fset 'current-time #'fzfa-trace--current-time)
  ;; To each of these, nil means now.
  (dolist (name '(time-add time-subtract time-less-p))
    (let ((original (symbol-function name)))
      (fset name (lambda (a b) (funcall original (or a (current-time)) (or b (current-time)))))))
  (fzfa-trace-replace timer-relative-time (time seconds &optional microseconds _picoseconds)
    (time-add time (+ seconds (/ (or microseconds 0) 1e6))))
  (fzfa-trace-replace time-since (time) (time-subtract nil time))
  (fzfa-trace-replace input-pending-p (&optional _check-timers) fzfa-trace-input-pending)
  (fzfa-trace-replace sit-for (&rest _)
    (fzfa-trace-seam 'pause)
    (not fzfa-trace-input-pending)))

(provide 'fzfa-trace-clock)
;;; fzfa-trace-clock.el ends here
