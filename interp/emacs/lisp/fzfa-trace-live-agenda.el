;;; fzfa-trace-live-agenda.el --- Act between the turns of the command loop -*- lexical-binding: t; -*-

;;; Commentary:

;; A live trace is an agenda of small tasks.  The next one runs when Emacs has
;; read every key so far and is idle.  Tasks run from a timer, because the
;; hooks of a command would redraw the frontend and hide a missing refresh.
;; Before a key or a frame, the agenda also lets short timers fire.  It counts
;; rounds of them, not time, so that a busy machine changes nothing.

;;; Code:

(require 'fzfa-trace-worker)

(defvar fzfa-trace-live--agenda nil
  "The functions that wait for Emacs to settle, soonest first.")

(defvar fzfa-trace-live--next nil
  "The tasks that `fzfa-trace-live-next' has been given since the last one began.")

(fzfa-trace-defstate fzfa-trace-live-stub nil
  "Non-nil if this trace needs the drivers' stub of the native module.")

(defun fzfa-trace-live-use-stub ()
  "Set `fzfa-trace-live-stub'."
  (setq fzfa-trace-live-stub t))

(defvar fzfa-trace-live--timer nil
  "The timer that will go on with the agenda, or nil.")

(defvar fzfa-trace-live--timers-running 0
  "How many timers are running, one inside another, as in a call of `sit-for'.")

(fzfa-trace-defstate fzfa-trace-live--pressed 0
  "The number of the last key that was asked for.")

(fzfa-trace-defstate fzfa-trace-live--read 0
  "The number of the last key whose command has begun.")

(fzfa-trace-defstate fzfa-trace-live--arrived 0
  "The number of the last key that is known to have reached Emacs.")

(fzfa-trace-defstate fzfa-trace-live--errand nil
  "What `fzfa-trace-live-command' will call, or nil.")

(fzfa-trace-defstate fzfa-trace-live-outcome 'none
  "How the current step has ended, for the field raised.")

(fzfa-trace-defstate fzfa-trace-live-step 0
  "The number of the current step.  The first is 1.")

(defvar fzfa-trace-live-install-hook nil
  "Run once in a terminal Emacs, for drivers that set options or replace functions.")

(defconst fzfa-trace-live-height 80
  "The most rows that a frontend may use.")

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

(defun fzfa-trace-live--advance ()
  "Run the next task if Emacs has settled."
  (setq fzfa-trace-live--timer nil
        fzfa-trace-live--agenda (nconc fzfa-trace-live--next fzfa-trace-live--agenda) fzfa-trace-live--next nil)
  ;; The subject may have thrown a key away, so that it begins no command.
  (unless (input-pending-p)
    (setq fzfa-trace-live--read (max fzfa-trace-live--read fzfa-trace-live--arrived)))
  (when (and fzfa-trace-live--agenda (>= fzfa-trace-live--read fzfa-trace-live--pressed))
    (unless (> fzfa-trace-live--timers-running 1)
      (funcall (pop fzfa-trace-live--agenda)))
    (fzfa-trace-live--wake)))

(defun fzfa-trace-live-then (&rest tasks)
  "Put TASKS, which are functions, at the head of the agenda."
  (setq fzfa-trace-live--agenda (append tasks fzfa-trace-live--agenda))
  (fzfa-trace-live--wake))

(defun fzfa-trace-live-next (&rest tasks)
  "Have TASKS run next, but after those that the current task has given already."
  (setq fzfa-trace-live--next (append fzfa-trace-live--next (copy-sequence tasks)))
  (fzfa-trace-live--wake))

(defconst fzfa-trace-live--patience 0.5
  "The longest delay, in seconds, of a timer that the agenda waits for.")

(defun fzfa-trace-live--short-timers ()
  "Return an alist of the timers that will soon fire, and their times."
  (mapcan (lambda (timer)
            (and (not (timer--triggered timer))
                 (not (memq timer fzfa-trace--standing-timers))
                 (time-less-p (timer--time timer)
                              (if (timer--idle-delay timer)
                                  fzfa-trace-live--patience
                                (time-add nil fzfa-trace-live--patience)))
                 (list (cons timer (timer--time timer)))))
          (append timer-list timer-idle-list)))

(defun fzfa-trace-live--let-fire (rounds &optional awaited ticked)
  "Hold the agenda until the timers AWAITED have fired, and ROUNDS more sets.
Once repeating timers have TICKED, they alone are no reason for another round."
  (let* ((short (fzfa-trace-live--short-timers))
         (ticking (seq-every-p (lambda (entry) (timer--repeat-delay (car entry))) short)))
    (setq awaited (seq-filter (pcase-lambda (`(,timer . ,time)) (equal time (alist-get timer short))) awaited))
    (unless (or awaited (zerop rounds) (and ticked ticking))
      (setq awaited short rounds (1- rounds) ticked ticking))
    (when awaited
      (push (lambda () (fzfa-trace-live--let-fire rounds awaited ticked)) fzfa-trace-live--agenda)
      (setq fzfa-trace-live--timer (run-with-timer 0.001 nil #'fzfa-trace-live--resume)))))

(defun fzfa-trace-live--resume ()
  "End a pause of the agenda."
  (setq fzfa-trace-live--timer nil)
  (fzfa-trace-live--wake))

(defun fzfa-trace-live-settle ()
  "Hold the agenda while short timers fire, with those that they set in turn."
  (fzfa-trace-live--let-fire 4))

(defun fzfa-trace-live-cue (&rest cue)
  "Send the plist CUE to whoever is at the terminal."
  (fzfa-trace-boot-reply (concat "!" (fzfa-trace-print `(:drawn ,fzfa-trace-live--read ,@cue)))))

(defun fzfa-trace-live-press-now (&rest keys)
  "Have KEYS pressed at the terminal, all at once."
  (setq fzfa-trace-live--pressed (+ fzfa-trace-live--pressed (length keys)))
  (fzfa-trace-live-cue :press keys))

(defun fzfa-trace-live-interrupt (keys)
  "Have KEYS pressed now, and wait until they have arrived."
  (apply #'fzfa-trace-live-press-now keys)
  (while (not (input-pending-p)))
  (setq fzfa-trace-live--arrived fzfa-trace-live--pressed))

(defun fzfa-trace-live-press (&rest keys)
  "Have each of KEYS pressed, once the one before it has been drawn."
  (apply #'fzfa-trace-live-then
         (mapcan (lambda (key)
                   (list (lambda () (fzfa-trace-live--let-fire 2))
                         (lambda () (redisplay t) (fzfa-trace-live-press-now key))))
                 keys)))

(defmacro fzfa-trace-live-attempt (&rest body)
  "Run BODY.  If it does not return, keep how it ended for this step's frame."
  `(let ((outcome (let ((signal-hook-function #'fzfa-trace--note-signal)
                        (standard-output #'fzfa-trace--note-output))
                    (fzfa-trace-outcome (condition-case nil (progn ,@body)
                                          (minibuffer-quit (signal 'quit nil)))))))
     (unless (eq outcome 'none)
       (setq fzfa-trace-live-outcome outcome))))

(defun fzfa-trace-live-quit-all ()
  "Quit each open minibuffer, as a user would, and take no note of that quit."
  (cond ((active-minibuffer-window)
         (fzfa-trace-live-then #'fzfa-trace-live-quit-all)
         (if (eq (selected-window) (active-minibuffer-window))
             (fzfa-trace-live-press "\C-g")
           (fzfa-trace-live-call (lambda () (select-window (active-minibuffer-window))))))
        ((eq fzfa-trace-live-outcome 'quit) (setq fzfa-trace-live-outcome 'none))))

(defun fzfa-trace-live-take-log ()
  "Return the lines of the message log, and empty it."
  (with-current-buffer (messages-buffer)
    (prog1 (split-string (buffer-substring-no-properties (point-min) (point-max)) "\n" t)
      (let ((inhibit-read-only t)) (erase-buffer)))))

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
