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
  "For each watched symbol, [SYMBOL FUNCTION PLIST BOUND COPY-OF-VALUE].")

(defvar fzfa-trace--variables nil
  "An alist of each watched variable and its value.")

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

(defun fzfa-trace-isolate-install ()
  "Remember the subject's global state."
  (dolist (symbol (nconc (mapcar #'intern (all-completions "fzf" obarray)) fzfa-trace--shared-variables))
    (unless (string-prefix-p "fzfa-trace" (symbol-name symbol))
      (let* ((bound (boundp symbol))
             (value (and bound (symbol-value symbol))))
        (cond ((hash-table-p value) (push (cons symbol (copy-hash-table value)) fzfa-trace--tables))
              (bound (push (cons symbol value) fzfa-trace--variables)))
        (push (vector symbol (symbol-function symbol) (copy-sequence (symbol-plist symbol))
                      bound (fzfa-trace--copy value))
              fzfa-trace--symbols))))
  (fzfa-trace--make-reset-form))

(defun fzfa-trace--make-reset-form ()
  "Set `fzfa-trace--reset-form'."
  (setq fzfa-trace--reset-form
        (cons 'setq (mapcan (pcase-lambda (`(,name . ,value))
                              (unless (local-variable-if-set-p name)
                                (list name (macroexp-quote value))))
                            (append fzfa-trace--state fzfa-trace--variables)))))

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
  (let (changed)
    (dolist (entry fzfa-trace--symbols changed)
      (let ((symbol (aref entry 0)))
        (unless (eq (symbol-function symbol) (aref entry 1))
          (fset symbol (aref entry 1))
          (setq changed t))
        (unless (equal (aref entry 2) (symbol-plist symbol))
          (setplist symbol (copy-sequence (aref entry 2)))
          (setq changed t))
        (cond ((not (boundp symbol)))
              ((not (aref entry 3))
               (makunbound symbol)
               (setq changed t))
              ((not (or (hash-table-p (aref entry 4)) (equal (aref entry 4) (symbol-value symbol))))
               (setcdr (assq symbol fzfa-trace--variables) (set symbol (fzfa-trace--copy (aref entry 4))))
               (fzfa-trace--make-reset-form)
               (setq changed t)))))))

(provide 'fzfa-trace-isolate)
;;; fzfa-trace-isolate.el ends here
