;;; fzfa-trace-worker.el --- Answer requests in a batch Emacs -*- lexical-binding: t; -*-

;;; Commentary:

;; Reads one request a line and answers each with one line.  A request is data:
;; its verbs are looked up in the driver's table, and nothing in a trace is evaluated.

;;; Code:

(require 'fzfa-trace-boot)
(require 'fzfa-trace-extend)
(require 'fzfa-trace-fault)
(require 'fzfa-trace-isolate)
(require 'fzfa-trace-leaks)
(require 'fzfa-trace-library)

(defvar fzfa-trace-install-hook nil
  "Run once in a batch worker, for drivers that replace functions.")

(defvar fzfa-trace-lacking-functions nil
  "Called with the name of a function that is needed, until one says it is lacking.")

(defvar fzfa-trace-unfit nil
  "The names of the subject's functions whose parameters the drivers cannot fill.")

(defvar fzfa-trace--thorough nil
  "Non-nil once the subject has shown that each trace needs an audit.")

(defun fzfa-trace--clear-away ()
  "Close what a trace has left open, and record and remove its leaks."
  (while fzfa-trace--minibuffers
    (ignore-errors (fzfa-trace-close-minibuffer)))
  (fzfa-trace-clear-leaks))

(defun fzfa-trace--act-out (driver)
  "Have DRIVER start, run `fzfa-trace-actions' and tear down."
  (fzfa-trace-observe (fzfa-trace-outcome (funcall (nth 2 driver))))
  (fzfa-trace-run-actions)
  (fzfa-trace-begin-teardown)
  (let ((raised (fzfa-trace-outcome (funcall (nth 3 driver)) (fzfa-trace-clear-timers))))
    (fzfa-trace--clear-away)
    (fzfa-trace-observe (if (consp fzfa-trace--ending) fzfa-trace--ending raised))))

(defun fzfa-trace--replay-one (driver actions)
  "Act out ACTIONS with DRIVER.  Return whether a defect fired, then the history."
  (fzfa-trace-reset)
  (let* ((fzfa-trace-actions actions)
         (raised (fzfa-trace-outcome (fzfa-trace--act-out driver))))
    ;; A broken subject can make an observation or a mend signal.  That fails this trace alone.
    (unless (eq raised 'none)
      (push (list 0 raised) fzfa-trace--history)
      (fzfa-trace--clear-away)))
  (cons fzfa-trace--triggered (nreverse fzfa-trace--history)))

(defun fzfa-trace--replay-all (model defect definition traces)
  "Return the observations of TRACES of MODEL, broken by DEFECT and DEFINITION."
  (let* ((driver (alist-get model fzfa-trace--drivers))
         (fzfa-trace--observer (nth 1 driver))
         (fzfa-trace--handlers (fzfa-trace-handlers model)))
    (unwind-protect
        (progn
          (fzfa-trace-break defect definition)
          (let ((signal-hook-function #'fzfa-trace--note-signal)
                (standard-output #'fzfa-trace--note-output)
                ;; No trace has a remote file, and each source expands a file name.
                file-name-handler-alist)
            (mapcar (lambda (actions) (save-current-buffer (fzfa-trace--replay-one driver actions))) traces)))
      (fzfa-trace-repair))))

(defun fzfa-trace--replay (line model pins defect definition &rest traces)
  "Answer the request LINE: replay TRACES of MODEL, with DEFECT and DEFINITION.
PINS is for `fzfa-trace-pins'."
  (setq fzfa-trace-pins pins fzfa-trace-driver-error nil)
  (let ((observations
         (mapcan (lambda (group)
                   (prog1 (fzfa-trace--replay-all model defect definition group)
                     (when (and (fzfa-trace-audit) (cdr group))
                       (setq fzfa-trace--thorough 'from-now))))
                 (if fzfa-trace--thorough (mapcar #'list traces) (list traces)))))
    (if (not (eq fzfa-trace--thorough 'from-now))
        ;; A mutant can hand a driver anything.
        (or (and (string-empty-p definition) fzfa-trace-driver-error) (cons (fzfa-trace-take-table) observations))
      ;; One of these traces may have seen what another left.  The subject may
      ;; also have changed the lists in the request, so that is read again.
      (setq fzfa-trace--thorough t)
      (apply #'fzfa-trace--replay line (cdr (read line))))))

(defun fzfa-trace--met-p (need)
  "Return non-nil if NEED, a function's name or \"KIND:NAME\", is met."
  (pcase (split-string need ":")
    (`("program" ,name) (executable-find name))
    (`("subject" ,_) t)
    (`("variable" ,name) (special-variable-p (intern name)))
    (`("library" ,name) (fzfa-trace-library-met-p name))
    (`("module" ,name) (fzfa-trace-module-met-p name))
    (_ (and (fboundp (intern need))
            (not (member need fzfa-trace-unfit))
            (not (run-hook-with-args-until-success 'fzfa-trace-lacking-functions need))))))

(defun fzfa-trace--hello (needs)
  "Describe this worker, with those of NEEDS that are not met."
  (list :emacs emacs-version
        :missing (seq-remove #'fzfa-trace--met-p needs)
        :unfit fzfa-trace-unfit
        :fields (fzfa-trace--by-model (lambda (driver) (cadr driver)))
        :verbs (fzfa-trace--by-model (lambda (driver) (mapcar #'car (fzfa-trace-handlers (car driver)))))))

(defun fzfa-trace--by-model (function)
  "Return a plist of each model and what FUNCTION gives for its driver."
  (mapcan (lambda (driver) (list (intern (format ":%s" (car driver))) (funcall function driver))) fzfa-trace--drivers))

(defun fzfa-trace-print (answer)
  "Return ANSWER as one line of ASCII."
  (let ((print-escape-newlines t) (print-escape-control-characters t)
        (print-escape-nonascii t) (print-escape-multibyte t)
        print-quoted print-circle print-length print-level print-charset-text-property)
    (prin1-to-string answer)))

(defun fzfa-trace--answer-line (line)
  "Return the answer to the request LINE, or a string that says why there is none."
  (condition-case problem
      (pcase (read line)
        (`(hello ,needs) (fzfa-trace--hello needs))
        (`(replay . ,request) (apply #'fzfa-trace--replay line request)))
    (error (concat "the adapter failed: " (error-message-string problem)))))

(defun fzfa-trace--shrink-tables ()
  "Have hash tables start small, whatever size is asked for, which is only a hint.
A large table for each trace would be most of a campaign's garbage."
  (fzfa-trace-replace make-hash-table (&rest arguments)
    (apply original (if (natnump (plist-get arguments :size)) (plist-put arguments :size 32) arguments))))

(defun fzfa-trace-serve ()
  "Answer requests until standard input ends."
  (pcase-dolist (`(,name . ,value) fzfa-trace--pinned-options)
    (set name value))
  (fzfa-trace-pin-options)
  ;; With a value here, undo starts no timer that would count as a leak.
  (setq undo-auto-current-boundary-timer t)
  (fzfa-trace--shrink-tables)
  (fzfa-trace-clock-install)
  (fzfa-trace-minibuffer-install)
  (run-hooks 'fzfa-trace-install-hook)
  (fzfa-trace-leaks-install)
  (fzfa-trace-isolate-install)
  (while-let ((line (fzfa-trace-boot-request)))
    (fzfa-trace-boot-reply (fzfa-trace-print (fzfa-trace--answer-line line)))))

(provide 'fzfa-trace-worker)
;;; fzfa-trace-worker.el ends here
