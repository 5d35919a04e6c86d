;;; fzfa-trace-clock.el --- Virtual time and timers -*- lexical-binding: t; -*-

;;; Commentary:

;; Timers fire only when a trace says so.  The clock counts in 1024ths of a
;; second, called milliseconds, so that no sum or difference is ever rounded.

;;; Code:

(require 'fzfa-trace-step)

(fzfa-trace-defstate fzfa-trace--now 0
  "The virtual time.")

(fzfa-trace-defstate fzfa-trace-queue nil
  "The idle tasks, oldest first.  A task is [fzfa-trace-task DUE FUNCTION ARGS].")

(fzfa-trace-defstate fzfa-trace--queue-end nil
  "The last cell of `fzfa-trace-queue', if that is not empty.")

(fzfa-trace-defstate fzfa-trace-queued 0
  "The length of `fzfa-trace-queue'.")

(fzfa-trace-defstate fzfa-trace--timers nil
  "The one-shot timed tasks, soonest first.")

(fzfa-trace-defstate fzfa-trace--tickers nil
  "The repeating tasks, oldest first.")

(fzfa-trace-defstate fzfa-trace-input-pending nil
  "Non-nil while a key waits to be read.")

(defun fzfa-trace-seconds (milliseconds)
  "Return MILLISECONDS of virtual time in seconds."
  (/ milliseconds 1024.0))

(defun fzfa-trace--cancel (task)
  "Forget TASK."
  (cond ((eq task (car fzfa-trace-queue))
         (setq fzfa-trace-queue (cdr fzfa-trace-queue)
               fzfa-trace-queued (1- fzfa-trace-queued)))
        ((memq task fzfa-trace-queue)
         (setq fzfa-trace--queue-end (last (delq task fzfa-trace-queue))
               fzfa-trace-queued (1- fzfa-trace-queued)))
        (t (setq fzfa-trace--timers (delq task fzfa-trace--timers)
                 fzfa-trace--tickers (delq task fzfa-trace--tickers))))
  nil)

(defun fzfa-trace--call (task)
  "Call TASK's function."
  (apply (aref task 2) (aref task 3)))

(defun fzfa-trace--fire (task)
  "Forget TASK and call its function."
  (fzfa-trace--cancel task)
  (fzfa-trace--call task))

(defun fzfa-trace-run-queue ()
  "Run the idle tasks that are queued now."
  (dolist (task (copy-sequence fzfa-trace-queue))
    (when (memq task fzfa-trace-queue)
      (fzfa-trace--fire task))))

(defun fzfa-trace-tick ()
  "Fire each repeating timer once."
  (mapc #'fzfa-trace--call (copy-sequence fzfa-trace--tickers)))

(defun fzfa-trace-timers ()
  "Return how long each one-shot timer has to go."
  (and fzfa-trace--timers
       (mapcar (lambda (task) (- (aref task 1) fzfa-trace--now)) fzfa-trace--timers)))

(defun fzfa-trace--run-with-timer (seconds repeat function &rest arguments)
  "Set FUNCTION to get ARGUMENTS after SECONDS, or on each tick if REPEAT."
  (fzfa-trace-seam 'timer)
  (let ((task (vector 'fzfa-trace-task (+ fzfa-trace--now (round (* 1024 (or seconds 0)))) function arguments)))
    (if repeat
        (setq fzfa-trace--tickers (nconc fzfa-trace--tickers (list task)))
      (setq fzfa-trace--timers (sort (nconc fzfa-trace--timers (list task))
                                     (lambda (a b) (< (aref a 1) (aref b 1))))))
    task))

(defun fzfa-trace-clock-install ()
  "Replace Emacs's time, timers and keyboard."
  (fset 'run-with-timer #'fzfa-trace--run-with-timer)
  (fset 'run-at-time #'fzfa-trace--run-with-timer)
  (fzfa-trace-replace run-with-idle-timer (_seconds repeat function &rest arguments)
    (let ((task (vector 'fzfa-trace-task nil function arguments)))
      (if repeat
          (push task fzfa-trace--tickers)
        (setq fzfa-trace--queue-end (if fzfa-trace-queue
                                        (setcdr fzfa-trace--queue-end (list task))
                                      (setq fzfa-trace-queue (list task)))
              fzfa-trace-queued (1+ fzfa-trace-queued)))
      task))
  (fzfa-trace-replace timerp (object)
    (or (and (vectorp object) (length= object 4) (eq (aref object 0) 'fzfa-trace-task))
        (funcall original object)))
  (fzfa-trace-replace cancel-timer (task)
    (unless (timerp task)
      (signal 'wrong-type-argument (list 'timerp task)))
    (fzfa-trace--cancel task))
  ;; The clock starts long after the epoch, as a real one does.
  (fzfa-trace-replace float-time (&optional time)
    (if time (funcall original time) (+ 1e9 (fzfa-trace-seconds fzfa-trace--now))))
  (fzfa-trace-replace input-pending-p (&optional _check-timers) fzfa-trace-input-pending)
  (fzfa-trace-replace sit-for (&rest _)
    (fzfa-trace-seam 'pause)
    (not fzfa-trace-input-pending)))

(fzfa-trace-verb (producer poller picker) run (&optional which)
  (if (eq which 'all)
      (fzfa-trace-run-queue)
    (when-let* ((task (nth (1- (or which 1)) fzfa-trace-queue)))
      (fzfa-trace--fire task))))

(fzfa-trace-verb (producer poller native picker) wait (milliseconds)
  ;; The budget stops a timer that keeps setting itself for now.
  (let ((until (+ fzfa-trace--now milliseconds)) (budget 10000))
    (while (and fzfa-trace--timers (<= (aref (car fzfa-trace--timers) 1) until) (> (setq budget (1- budget)) 0))
      (setq fzfa-trace--now (max fzfa-trace--now (aref (car fzfa-trace--timers) 1)))
      (fzfa-trace--fire (car fzfa-trace--timers)))
    (setq fzfa-trace--now (max fzfa-trace--now until))))

(fzfa-trace-verb (poller native picker) input (state)
  (setq fzfa-trace-input-pending (eq state 'pending)))

(provide 'fzfa-trace-clock)
;;; fzfa-trace-clock.el ends here
