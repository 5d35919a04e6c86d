;;; fzfa-trace-step.el --- Run a trace's actions -*- lexical-binding: t; -*-

;;; Commentary:

;; A driver declares its verbs and its fields here.  Each verb's action ends in
;; one frame.  A trap runs its own actions, and may signal, inside a later call
;; to a seam.

;;; Code:

(require 'fzfa-trace-blame)
(require 'fzfa-trace-observe)

(define-error 'fzfa-trace-injected "<<injected>>")

(defvar fzfa-trace--drivers nil
  "An alist of each model's name and (FIELDS OBSERVER START TEARDOWN).")

(defvar fzfa-trace--verbs nil
  "An alist of each model's name and an alist of its verbs' functions.")

(defvar fzfa-trace--handlers nil
  "An alist of the current model's verbs and their functions.")

(defvar fzfa-trace--observer nil
  "The function that adds a frame for the current model.")

(defvar fzfa-trace-actions nil
  "The actions still to be run at this depth.")

(defvar fzfa-trace-step 0
  "The id of the innermost step that is running.  A label stands for one.")

(defconst fzfa-trace--teardown-id 2
  "The id under which the teardown begins.")

(fzfa-trace-defstate fzfa-trace--skipped nil
  "Non-nil if the action that has just returned found nothing to act on.")

(fzfa-trace-defstate fzfa-trace--injected nil
  "Non-nil once a trap has signalled in this trace.")

(defvar fzfa-trace--inside 'none
  "The seam that the current action runs inside.")

(defvar fzfa-trace-events)

(defvar fzfa-trace-printing nil
  "Non-nil while the current action is a message that the trace has asked for.")

(fzfa-trace-defstate fzfa-trace--traps nil
  "The traps that wait, oldest first, as (CALLS SEAM ACTIONS [SIGNAL]).")

(fzfa-trace-defstate fzfa-trace--raised 'none
  "How the last action ended.")

(fzfa-trace-defstate fzfa-trace--leaks nil
  "What the teardown found left behind.")

(fzfa-trace-defstate fzfa-trace--calls nil
  "The call stack at the last signal or stray output, innermost first.")

(fzfa-trace-defstate fzfa-trace--stray nil
  "The characters that the subject has printed, newest first.")

(fzfa-trace-defstate fzfa-trace--ending nil
  "Non-nil once the teardown has begun.  It is a record if that has signalled.")

(defmacro fzfa-trace-define-driver (model start teardown &rest fields)
  "Define MODEL's driver from the forms START and TEARDOWN.
FIELDS are as for `fzfa-trace-observer', less those that every model has.
They may start with `:within' and the name of a macro to observe them in."
  (declare (indent 1))
  (let ((within (if (eq (car fields) :within) (prog1 (cadr fields) (setq fields (cddr fields))) 'progn)))
    (setq fields (append '((raised data fzfa-trace--raised)
                           (inside count fzfa-trace--inside)
                           (leaks data fzfa-trace--leaks))
                         fields))
    `(setf (alist-get ',model fzfa-trace--drivers)
           (list ',(mapcar #'car (remq :private fields)) (fzfa-trace-observer ,within ,@fields)
                 (fzfa-trace-signed (lambda () ,start)) (fzfa-trace-signed (lambda () ,teardown))))))

(defmacro fzfa-trace-verb (models name arguments &rest body)
  "Make BODY, with ARGUMENTS, the action of the verb NAME in each of MODELS."
  (declare (indent 3))
  `(let ((action (fzfa-trace-signed (lambda ,arguments ,@body))))
     (dolist (model ',models)
       (setf (alist-get ',name (alist-get model fzfa-trace--verbs)) action))))

(defmacro fzfa-trace-unless-idle (conditions &rest body)
  "Run BODY if all CONDITIONS hold, as `when-let*' does.  If not, skip the step.
A verb starts with this if the subject may have left it nothing to act on."
  (declare (indent 1))
  `(if-let* ,conditions (progn ,@body) (fzfa-trace--skip)))

(defun fzfa-trace--skip ()
  "Take back the beginning of the current step, which has done nothing."
  (setq fzfa-trace--skipped t)
  (setcar fzfa-trace--history (list 'skip (car fzfa-trace--history))))

(defsubst fzfa-trace-begin (id)
  "Record that the step with ID begins."
  (push id fzfa-trace--history))

(defun fzfa-trace-begin-teardown ()
  "Record that the teardown begins, unless it has."
  (unless fzfa-trace--ending
    (setq fzfa-trace--ending t fzfa-trace--traps nil)
    (fzfa-trace-begin fzfa-trace--teardown-id)))

(defun fzfa-trace--note-signal (condition _data)
  "Remember the call stack, in case CONDITION goes on to be reported."
  (unless (memq condition '(quit fzfa-trace-injected))
    (fzfa-trace--note-calls)))

(defun fzfa-trace--note-calls ()
  "Remember the call stack."
  (let (calls)
    (catch 'enough
      (mapbacktrace (lambda (evaluated function arguments _flags)
                      (when (or (eq function 'fzfa-trace-run-actions) (length> calls 40))
                        (throw 'enough nil))
                      (when evaluated
                        (push (cons function arguments) calls)))
                    #'fzfa-trace--note-calls))
    (setq fzfa-trace--calls (nreverse calls))))

(defun fzfa-trace--note-output (character)
  "Keep CHARACTER, which the subject has printed."
  (unless fzfa-trace--stray
    (fzfa-trace--note-calls))
  (push character fzfa-trace--stray))

(defun fzfa-trace--outline (argument)
  "Return ARGUMENT of a call as text, or only its type if it has parts."
  (cond ((and (functionp argument) (not (symbolp argument))) "#<function>")
        ((or (recordp argument) (hash-table-p argument)) (format "#<%s>" (type-of argument)))
        ((consp argument) "(...)")
        ((vectorp argument) "[...]")
        (t (fzfa-trace-describe argument))))

(defun fzfa-trace--backtrace ()
  "Return the remembered call stack as text, without the adapter's own calls."
  (mapconcat (lambda (call) (format "(%s)" (mapconcat #'fzfa-trace--outline call " ")))
             (seq-filter (lambda (call)
                           (and (symbolp (car call))
                                (not (memq (car call) '(apply funcall)))
                                (not (string-prefix-p "fzfa-trace" (symbol-name (car call))))))
                         fzfa-trace--calls)
             "\n"))

(defun fzfa-trace--ending-of (problem)
  "Return what the field raised shows for PROBLEM."
  (pcase (car problem)
    ('quit 'quit)
    ('fzfa-trace-injected 'error)
    (_ (fzfa-trace-blame-driver problem fzfa-trace--calls)
       (list :error (fzfa-trace-describe problem) :backtrace (fzfa-trace--backtrace)))))

(defmacro fzfa-trace-outcome (&rest body)
  "Run BODY and return how it ended, for the field raised."
  `(condition-case problem
       (progn ,@body 'none)
     ((quit error) (fzfa-trace--ending-of problem))))

(defun fzfa-trace--take-stray ()
  "Return what the field raised shows for stray output, and forget that."
  (prog1 (list :output (concat (nreverse fzfa-trace--stray)) :backtrace (fzfa-trace--backtrace))
    (setq fzfa-trace--stray nil)))

(defsubst fzfa-trace-observe (raised)
  "Add a frame for an action that ended as RAISED says."
  (setq fzfa-trace--raised (if fzfa-trace--stray (fzfa-trace--take-stray) raised))
  (funcall fzfa-trace--observer))

(defun fzfa-trace-run-actions ()
  "Run `fzfa-trace-actions' to the end."
  (let ((fzfa-trace-step fzfa-trace-step) action)
    (while (setq action (pop fzfa-trace-actions))
      (cond
       ((integerp (car action))
        (fzfa-trace-begin (setq fzfa-trace-step (car action)))
        (setq action (cdr action))
        (fzfa-trace-unpack (cdr action))
        (let ((raised (fzfa-trace-outcome (apply (cdr (assq (car action) fzfa-trace--handlers)) (cdr action)))))
          (cond (fzfa-trace--skipped (setq fzfa-trace--skipped nil))
                ((not fzfa-trace--ending) (fzfa-trace-observe raised))
                ((consp raised) (setq fzfa-trace--ending raised)))))
       ((eq (car action) :trap) (setq fzfa-trace--traps (nconc fzfa-trace--traps (list (cdr action)))))
       (t (funcall (cadr action)))))))

(defun fzfa-trace-linger ()
  "Run the remaining actions from inside a call that lasts, such as a minibuffer.
Return what an action throws to `fzfa-trace-leave'.  The frame of that action
is added when the call has returned.  If none does, return `quit'."
  (catch 'fzfa-trace-leave
    (fzfa-trace-run-actions)
    (fzfa-trace-begin-teardown)
    'quit))

(defun fzfa-trace-stay ()
  "End the current step here, inside a call that lasts, and `fzfa-trace-linger'."
  (fzfa-trace-observe 'none)
  (fzfa-trace-linger))

(defsubst fzfa-trace-seam (seam)
  "Mark a call to SEAM, and spring the traps that wait for it."
  (when fzfa-trace--traps
    (fzfa-trace--spring seam)))

(defun fzfa-trace--spring (seam)
  "Count a call to SEAM and run the traps whose turn it is."
  (let (sprung signal)
    (dolist (trap fzfa-trace--traps)
      (when (and (eq (cadr trap) seam) (zerop (setcar trap (1- (car trap)))))
        (push trap sprung)))
    (dolist (trap sprung)
      (setq fzfa-trace--traps (delq trap fzfa-trace--traps)))
    (pcase-dolist (`(,_ ,_ ,actions ,ending) (nreverse sprung))
      ;; These actions stand for a timer or a process filter, which starts afresh.
      (let ((fzfa-trace-actions actions) (fzfa-trace--inside seam)
            fzfa-trace-printing fzfa-trace-events throw-on-input inhibit-message inhibit-quit quit-flag)
        (save-current-buffer (fzfa-trace-run-actions)))
      (setq signal (or ending signal)))
    (when signal
      (setq fzfa-trace--injected t)
      (fzfa-trace-record raise seam signal)
      (signal (if (eq signal 'quit) 'quit 'fzfa-trace-injected) nil))))

(defmacro fzfa-trace-replace (function arguments &rest body)
  "Define FUNCTION as BODY with ARGUMENTS.  BODY can call the variable `original'."
  (declare (indent 2))
  `(let ((original (symbol-function ',function)))
     (ignore original)
     (fset ',function (lambda ,arguments ,@body))))

(provide 'fzfa-trace-step)
;;; fzfa-trace-step.el ends here
