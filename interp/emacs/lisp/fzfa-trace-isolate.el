;;; fzfa-trace-isolate.el --- Keep one trace from affecting the next -*- lexical-binding: t; -*-

;;; Commentary:

;; Every trace starts from the subject's global state as it was when loaded.
;; `fzfa-trace-reset' is quick and undoes what fzfa is known to do: setting a
;; variable and filling a hash table.  `fzfa-trace-audit' looks at everything
;; else that is in fzfa's name: functions, symbol properties, values changed in
;; place, and variables that had no value.

;;; Code:

(require 'fzfa-trace-observe)

(defconst fzfa-trace--shared-variables
  '(completion-category-overrides completion-styles-alist post-command-hook pre-command-hook
                                  minibuffer-setup-hook minibuffer-exit-hook
                                  vertico-mode icomplete-mode ivy-mode)
  "The variables outside its own name that the subject or a driver sets.")

(defvar fzfa-trace--symbols nil
  "The watched symbols.")

(defvar fzfa-trace--variables nil
  "Those of them that have a value, other than a hash table.")

(defvar fzfa-trace--pristine nil
  "A private copy of what `fzfa-trace--survey' gave after loading.")

(defvar fzfa-trace--reset-form nil
  "One `setq' of every variable to its first value, which is faster than a loop.")

(defvar fzfa-trace--tables nil
  "An alist of each watched variable that has a hash table, and a copy of that.")

(defun fzfa-trace--copy (value)
  "Return a copy of VALUE that shares no cons, vector or string with it."
  (cond ((stringp value) (copy-sequence value))
        ((vectorp value) (vconcat (mapcar #'fzfa-trace--copy value)))
        ((proper-list-p value) (mapcar #'fzfa-trace--copy value))
        ((consp value) (cons (fzfa-trace--copy (car value)) (fzfa-trace--copy (cdr value))))
        (t value)))

(defun fzfa-trace--survey ()
  "Return the watched functions, property lists, bindings and values."
  (list (mapcar #'symbol-function fzfa-trace--symbols)
        (mapcar #'symbol-plist fzfa-trace--symbols)
        (mapcar #'boundp fzfa-trace--symbols)
        (mapcar #'symbol-value fzfa-trace--variables)))

(defun fzfa-trace-isolate-install ()
  "Remember the subject's global state."
  (setq fzfa-trace--symbols
        (append fzfa-trace--shared-variables
                (mapcan (lambda (name) (unless (string-search "fzfa-trace" name) (list (intern name))))
                        (all-completions "fzf" obarray))))
  (dolist (symbol fzfa-trace--symbols)
    (cond ((not (boundp symbol)))
          ((hash-table-p (symbol-value symbol))
           (push (cons symbol (copy-hash-table (symbol-value symbol))) fzfa-trace--tables))
          (t (push symbol fzfa-trace--variables))))
  (pcase-let ((`(,functions ,plists ,bindings ,values) (fzfa-trace--survey)))
    (setq fzfa-trace--pristine (list functions (mapcar #'copy-sequence plists) bindings (fzfa-trace--copy values))))
  (fzfa-trace--make-reset-form))

(defun fzfa-trace--make-reset-form ()
  "Have `fzfa-trace-reset' give the subject's variables the values they have now."
  (setq fzfa-trace--reset-form
        (cons 'setq (mapcan (pcase-lambda (`(,name . ,value))
                              (unless (local-variable-if-set-p name)
                                (list name (macroexp-quote value))))
                            (append fzfa-trace--state
                                    (mapcar (lambda (name) (cons name (symbol-value name))) fzfa-trace--variables))))))

(defun fzfa-trace-reset ()
  "Give the adapter's and the subject's variables their first values."
  (eval fzfa-trace--reset-form)
  (dolist (entry fzfa-trace--tables)
    (let ((table (symbol-value (car entry))))
      (unless (and (hash-table-p table) (= 0 (hash-table-count table) (hash-table-count (cdr entry))))
        (set (car entry) (copy-hash-table (cdr entry)))))))

(defun fzfa-trace-audit ()
  "Undo what `fzfa-trace-reset' cannot.  Return non-nil if there was any."
  (fzfa-trace-reset)
  (unless (equal fzfa-trace--pristine (ignore-error void-variable (fzfa-trace--survey)))
    (pcase-let ((`(,functions ,plists ,bindings ,values) fzfa-trace--pristine))
      (dolist (symbol fzfa-trace--symbols)
        (fset symbol (pop functions))
        (setplist symbol (copy-sequence (pop plists)))
        (unless (pop bindings)
          (makunbound symbol)))
      (dolist (name fzfa-trace--variables)
        (set-default name (fzfa-trace--copy (pop values)))))
    (fzfa-trace--make-reset-form)
    t))

(provide 'fzfa-trace-isolate)
;;; fzfa-trace-isolate.el ends here
