;;; fzfa-trace-fault.el --- Break the subject on purpose -*- lexical-binding: t; -*-

;;; Commentary:

;; A defect is a function that wraps some of the subject's with `fzfa-trace-around'.
;; It calls `fzfa-trace-trigger' whenever it changes what the subject does.
;; A definition is source that stands in for some of the subject's functions.

;;; Code:

(require 'fzfa-trace-step)

(fzfa-trace-defstate fzfa-trace--triggered nil
  "Non-nil once the injected defect has changed something in this trace.
Under a definition with probes, it lists those that have gone off.")

(defvar fzfa-trace--originals nil
  "An alist of the functions that are replaced now and their definitions.")

(defun fzfa-trace-trigger ()
  "Note that the injected defect has changed what the subject does.  Return t."
  (setq fzfa-trace--triggered t))

(defun fzfa-trace-save-function (symbol)
  "Have `fzfa-trace-repair' restore SYMBOL's definition."
  (push (cons symbol (symbol-function symbol)) fzfa-trace--originals))

(defmacro fzfa-trace-around (function arguments &rest body)
  "Until the repair, define FUNCTION as BODY with ARGUMENTS.
BODY can call the variable `original'."
  (declare (indent 2))
  `(progn (fzfa-trace-save-function ',function)
          (fzfa-trace-replace ,function ,arguments ,@body)))

;;;; Definitions

(defvar byte-compile-warnings)
(defvar byte-compile-log-warning-function)
(defvar byte-optimize)

(defvar fzfa-trace--loaded nil
  "An alist of recent sources and the functions that they define, newest first.")

(defconst fzfa-trace--loaded-limit 16
  "How many sources `fzfa-trace--loaded' keeps.")

(defconst fzfa-trace--closure-maker internal-make-interpreted-closure-function
  "How Emacs makes an interpreted closure when no definition is in place.")

(defun fzfa-trace-hit (number)
  "Note that the probe NUMBER has gone off in this trace."
  (unless (memq number fzfa-trace--triggered)
    (push number fzfa-trace--triggered)))

(defmacro fzfa-trace-probe (number condition form)
  "Evaluate FORM, and set off the probe NUMBER if CONDITION is met.
That is `reached'; nil or `non-nil', of FORM's value; or `overwrites', for an
assignment that gives its place another value."
  (let ((value (make-symbol "value")) (hit `(fzfa-trace-hit ,number)))
    (pcase (cons condition form)
      (`(nil . ,_) `(or ,form (progn ,hit nil)))
      (`(non-nil . ,_) `(let ((,value ,form)) (when ,value ,hit) ,value))
      ;; Setting some variables makes them local, whatever the value.
      ((and `(overwrites ,set ,place ,new) (guard (not (and (symbolp place) (local-variable-if-set-p place)))))
       `(let ((,value ,new))
          (unless (ignore-errors (eql ,value ,place)) ,hit)
          (,set ,place ,value)))
      (_ `(progn ,hit ,form)))))

(defun fzfa-trace--evaluate (forms compile)
  "Evaluate FORMS as one file, after byte-compiling them if COMPILE."
  (if (not compile)
      (eval (macroexpand-all (macroexp-progn forms)) t)
    (require 'bytecomp)
    (let* ((lexical-binding t) (byte-compile-warnings nil) (byte-optimize nil) failure
           (byte-compile-log-warning-function
            (lambda (text _position _fill level) (when (eq level :error) (setq failure text))))
           (function (byte-compile `(lambda () ,@forms))))
      (when failure
        (error "%s" failure))
      (funcall function))))

(defun fzfa-trace--define (source)
  "Return an alist of the names and functions that SOURCE defines.
Leave the subject as it was."
  (let* ((forms (read (concat "(" source "\n)")))
         (compile (and (eq (car forms) :compile) (pop forms)))
         (names (mapcar #'cadr (seq-remove (lambda (form) (eq (car form) 'defvar)) forms)))
         (before (mapcar (lambda (name) (list name (symbol-function name) (copy-sequence (symbol-plist name)))) names))
         (buffers (buffer-list))
         (lexical-binding t))
    (unwind-protect
        (progn (fzfa-trace--evaluate forms compile)
               (mapcar (lambda (name) (cons name (symbol-function name))) names))
      (mapc #'kill-buffer (seq-difference (buffer-list) buffers))
      (pcase-dolist (`(,name ,function ,properties) before)
        (fset name function)
        (setplist name properties)))))

(defun fzfa-trace--definitions (source)
  "Return what `fzfa-trace--define' does for SOURCE, which may be remembered."
  (let ((entry (or (assoc source fzfa-trace--loaded)
                   (condition-case problem
                       (cons source (fzfa-trace--define source))
                     (error (error "Cannot load the definition: %s" (error-message-string problem)))))))
    (setq fzfa-trace--loaded (take fzfa-trace--loaded-limit (cons entry (delq entry fzfa-trace--loaded))))
    (cdr entry)))

;;;; Breaking and repairing

(defun fzfa-trace-break (defect definition)
  "Call the function named DEFECT, and put the source DEFINITION in place.
Either may be empty.  DEFINITION is the subject's own code with one change."
  (unless (string-empty-p defect)
    (unless (fboundp (intern defect))
      (error "The catalog names the defect %s, which is not defined" defect))
    (funcall (intern defect)))
  (unless (string-empty-p definition)
    ;; The interpreter would analyse a lambda's whole body each time it makes a closure.
    (setq internal-make-interpreted-closure-function nil)
    (pcase-dolist (`(,name . ,function) (fzfa-trace--definitions definition))
      (fzfa-trace-save-function name)
      (fset name function))))

(defun fzfa-trace-repair ()
  "Undo `fzfa-trace-break'."
  (setq internal-make-interpreted-closure-function fzfa-trace--closure-maker)
  (while fzfa-trace--originals
    (let ((entry (pop fzfa-trace--originals)))
      (fset (car entry) (cdr entry)))))

(provide 'fzfa-trace-fault)
;;; fzfa-trace-fault.el ends here
