;;; fzfa-trace-parameters.el --- Follow the parameters of private functions -*- lexical-binding: t; -*-

;;; Commentary:

;; The order of a private function's parameters is no promise.  Drivers and
;; defects use the order that is listed here, and each argument goes to the
;; subject's parameter of the same name, or else to the first that is left.
;; A function whose parameters cannot be filled that way counts as lacking.

;;; Code:

(require 'fzfa-trace-worker)

(defconst fzfa-trace--parameters
  '((fzfa--candidates-kind cands)
    (fzfa--make-poll-fn sources-v alive-p refresh-fn first-shown-p schedule-fn)
    (fzfa--poll-generation handle)
    (fzfa--source-async-out src query limit)
    (fzfa--source-clear-request src)
    (fzfa--source-fetch source query refresh-fn)
    (fzfa-source--debounce-restart source new-cmd refresh-fn)
    (fzfa-source--restart source new-cmd refresh-fn)
    (fzfa-source--stop source))
  "An alist of private functions and the parameters that drivers fill.")

(defvar fzfa-trace--orders nil
  "An alist of those whose parameters have moved, and `fzfa-trace--order' of each.")

(defun fzfa-trace--positional (function count)
  "Return FUNCTION's positional parameters, at least COUNT if it takes any number."
  (let* ((all (remq '&optional (help-function-arglist function t)))
         (names (butlast all (length (memq '&rest all)))))
    ;; Compiled, keyword parameters look like any others after &rest.
    (when (and (memq '&rest all) (not (string-search "&key" (or (documentation function t) ""))))
      (while (length< names count)
        (setq names (append names (list (make-symbol "rest"))))))
    names))

(defun fzfa-trace--order (function names)
  "Return the positions of FUNCTION's parameters, first those that stand for NAMES.
Return nil if one of NAMES has no place."
  (let* ((actual (fzfa-trace--positional function (length names)))
         (left (seq-difference actual names))
         (filled (mapcar (lambda (name) (if (memq name actual) name (pop left))) names)))
    (unless (memq nil filled)
      (mapcar (lambda (name) (seq-position actual name)) (append filled left)))))

(defun fzfa-trace-parameters-install ()
  "Find the subject's parameters."
  (pcase-dolist (`(,function . ,names) fzfa-trace--parameters)
    (when (fboundp function)
      (let* ((order (fzfa-trace--order function names)) (unfilled (nth (length names) order)))
        (when (or (not order) (and unfilled (< unfilled (car (func-arity function)))))
          (push (symbol-name function) fzfa-trace-unfit))
        (when (and order (not (apply #'< order)))
          (push (cons function order) fzfa-trace--orders))))))

(add-hook 'fzfa-trace-install-hook #'fzfa-trace-parameters-install)
(add-hook 'fzfa-trace-live-install-hook #'fzfa-trace-parameters-install)

(defun fzfa-trace--pick (positions arguments)
  "Return the ARGUMENTS at POSITIONS, and then those beyond that many."
  (append (mapcar (lambda (position) (nth position arguments)) positions) (nthcdr (length positions) arguments)))

(defsubst fzfa-trace--arrange (function arguments)
  "Return the drivers' ARGUMENTS in the order in which FUNCTION takes them."
  (if-let* ((order (cdr (assq function fzfa-trace--orders))))
      (fzfa-trace--pick (seq-map-indexed (lambda (_ position) (seq-position order position)) order) arguments)
    arguments))

(defsubst fzfa-trace-call (function &rest arguments)
  "Call FUNCTION, one of `fzfa-trace--parameters', with the drivers' ARGUMENTS."
  (apply function (fzfa-trace--arrange function arguments)))

(defun fzfa-trace--wrap (function wrapper)
  "Until the repair, have FUNCTION call WRAPPER with its original and arguments.
Those are the drivers'.  The original is given the subject's others too."
  (let ((original (symbol-function function))
        (count (length (cdr (assq function fzfa-trace--parameters)))))
    (fzfa-trace-save-function function)
    (fset function
          (lambda (&rest arguments)
            (let ((all (fzfa-trace--pick (or (cdr (assq function fzfa-trace--orders)) (number-sequence 0 (1- count))) arguments)))
              (apply wrapper
                     (lambda (&rest given) (apply original (fzfa-trace--arrange function (append given (nthcdr count all)))))
                     (take count all)))))))

(defmacro fzfa-trace-around-private (function arguments &rest body)
  "Be `fzfa-trace-around' for a FUNCTION of `fzfa-trace--parameters'.
ARGUMENTS, and those that BODY gives to `original', are as listed there."
  (declare (indent 2))
  `(fzfa-trace--wrap ',function (lambda (original ,@arguments) (ignore original) ,@body)))

(provide 'fzfa-trace-parameters)
;;; fzfa-trace-parameters.el ends here
