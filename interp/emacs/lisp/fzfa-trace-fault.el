;;; fzfa-trace-fault.el --- Break the subject on purpose -*- lexical-binding: t; -*-

;;; Commentary:

;; A defect is a function that wraps some of the subject's with `fzfa-trace-around'.
;; It calls `fzfa-trace-trigger' whenever it changes what the subject does.

;;; Code:

(require 'fzfa-trace-step)

(fzfa-trace-defstate fzfa-trace--triggered nil
  "Non-nil once the injected defect has changed something in this trace.")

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

(defun fzfa-trace-break (defect definition)
  "Call the function named DEFECT, and evaluate the source DEFINITION.
Either may be empty.  DEFINITION is the subject's own code with one change."
  (unless (string-empty-p defect)
    (unless (fboundp (intern defect))
      (error "The catalog names the defect %s, which is not defined" defect))
    (funcall (intern defect)))
  (unless (string-empty-p definition)
    (let ((form (read definition)))
      (fzfa-trace-save-function (cadr form))
      (eval form t))))

(defun fzfa-trace-repair ()
  "Undo `fzfa-trace-break'."
  (while fzfa-trace--originals
    (let ((entry (pop fzfa-trace--originals)))
      (fset (car entry) (cdr entry)))))

(provide 'fzfa-trace-fault)
;;; fzfa-trace-fault.el ends here
