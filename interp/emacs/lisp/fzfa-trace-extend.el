;;; fzfa-trace-extend.el --- What a catalog's own drivers use -*- lexical-binding: t; -*-

;;; Commentary:

;; Adds fields to any model, and gives every model the verbs of the clock and of the
;; catalog's options.

;;; Code:

(require 'fzfa-trace-boot)
(require 'fzfa-trace-settle)

(defun fzfa-trace-data (object)
  "Return a copy of OBJECT for a field or an event.
It may be an integer, a symbol, a string, or a list or keyword plist of those.
Anything else becomes its description, and t becomes true."
  (cond ((eq object t) 'true)
        ((stringp object) (fzfa-trace--printable (copy-sequence object)))
        ((proper-list-p object) (mapcar #'fzfa-trace-data object))
        (t (fzfa-trace-atom object))))

(defun fzfa-trace--add-field (model name read)
  "Have MODEL's frames show what the function READ gives, as the field NAME."
  (let* ((driver (or (alist-get model fzfa-trace--drivers)
                     (error "The model %s has no driver yet.  Put fzfa-trace-define-driver first" model)))
         (position (length (car driver)))
         (observer (cadr driver)))
    (setcar driver (append (car driver) (list name)))
    (setcar (cdr driver)
            (lambda ()
              (let ((value (fzfa-trace-data (funcall read))))
                (funcall observer)
                (setcar fzfa-trace--history `(,position ,value ,@(car fzfa-trace--history))))))))

(defmacro fzfa-trace-field (models name &rest body)
  "Make the value of BODY, after each step, the field NAME in each of MODELS."
  (declare (indent 2))
  `(let ((read (fzfa-trace-signed (lambda () ,@body))))
     (dolist (model ',models)
       (fzfa-trace--add-field model ',name read))))

(defun fzfa-trace-bound (name)
  "Return the string that the catalog binds the string NAME to, or else NAME."
  (or (cadr (assoc name (fzfa-trace-boot-get :bindings))) name))

;;;; Verbs of every model

(defun fzfa-trace--set-option (variable value)
  "Give the variable named VARIABLE the VALUE that a trace has spelled."
  (set (intern variable) (pcase value ('true t) ('false nil) (_ value))))

(defun fzfa-trace-pin-options ()
  "Give each of the catalog's options its first value, unless the subject lacks it."
  (pcase-dolist (`(,_model ,_name ,variable ,value) (fzfa-trace-boot-get :options))
    (when (boundp (intern variable))
      (push (cons (intern variable) (fzfa-trace--set-option variable value)) fzfa-trace--pinned-options))))

(defun fzfa-trace-handlers (model)
  "Return an alist of MODEL's verbs and their functions."
  (let ((own (alist-get model fzfa-trace--verbs))
        (options (mapcar #'cdr (seq-filter (lambda (option) (eq (car option) model)) (fzfa-trace-boot-get :options)))))
    `(,@(and options
             `((set . ,(lambda (name value)
                         (if-let* ((variable (cadr (assq name options))))
                             (fzfa-trace--set-option variable value)
                           (funcall (alist-get 'set own) name value))))))
      ,@own
      (look . ignore)
      (wait . fzfa-trace-wait)
      ;; In a terminal, every step is followed by its timers.
      (settle . ,(if noninteractive #'fzfa-trace-settle #'ignore))
      (input . ,(lambda (state) (setq fzfa-trace-input-pending (eq state 'pending)))))))

(provide 'fzfa-trace-extend)
;;; fzfa-trace-extend.el ends here
