;;; fzfa-trace-isolate.el --- Keep one trace from affecting the next -*- lexical-binding: t; -*-

;;; Commentary:

;; Every trace starts from the subject's global state as it was when loaded.
;; `fzfa-trace-reset' is quick and undoes what most packages do: setting a
;; variable and filling a hash table.  `fzfa-trace-audit' looks at everything
;; else that is in the subject's name: functions, symbol properties, values
;; changed in place, and variables that had no value.
;;
;; Traces set few of the variables, so each has a watcher until it is first set,
;; and is reset only from then on.

;;; Code:

(require 'fzfa-trace-boot)
(require 'fzfa-trace-observe)

(defconst fzfa-trace--shared-variables
  '(completion-category-overrides completion-styles-alist post-command-hook pre-command-hook
                                  minibuffer-setup-hook minibuffer-exit-hook)
  "The variables of Emacs that are restored whatever the subject.")

(defvar fzfa-trace--symbols nil
  "The watched symbols.")

(defvar fzfa-trace--variables nil
  "Those of them that have a value, other than a hash table.")

(defvar fzfa-trace--pristine nil
  "A private copy of what `fzfa-trace--survey' gave after loading.")

(defvar fzfa-trace--first-values nil
  "An alist of the variables that `fzfa-trace-reset' sets, and their values.")

(defvar fzfa-trace--reset-form nil
  "A form that sets them all, which is quicker than a loop, or nil if out of date.")

(defvar fzfa-trace--unset nil
  "The same for the variables that nothing has set yet.")

(defvar fzfa-trace--newly-set nil
  "The variables that have been set since the last audit, and never before.")

(defvar fzfa-trace--tables nil
  "An alist of each watched variable that has a hash table, and a copy of that.")

(defvar fzfa-trace-probe-hook nil
  "Run once, for drivers that call the subject to learn of it.  That is undone.")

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

(defun fzfa-trace-subject-symbols ()
  "Return the symbols that hold the subject's state."
  (delete-dups
   (append fzfa-trace--shared-variables
           (mapcar #'intern (fzfa-trace-boot-get :shared))
           (mapcar #'car fzfa-trace--pinned-options)
           (mapcan (lambda (prefix)
                     (mapcan (lambda (name) (unless (string-search "fzfa-trace" name) (list (intern name))))
                             (all-completions prefix obarray)))
                   (fzfa-trace-boot-get :prefixes)))))

(defun fzfa-trace--watchable-p (name aliased)
  "Return non-nil if the variable NAME is not among ALIASED, and no C code sets it."
  (and (not (memq name aliased))
       (seq-some (lambda (prefix) (string-prefix-p prefix (symbol-name name)))
                 (cons "fzfa-trace" (fzfa-trace-boot-get :prefixes)))))

(defun fzfa-trace--note-set (name &rest _)
  "Have `fzfa-trace-reset' set the variable NAME from now on."
  (when-let* ((binding (assq name fzfa-trace--unset)))
    (setq fzfa-trace--unset (delq binding fzfa-trace--unset) fzfa-trace--reset-form nil)
    (push binding fzfa-trace--first-values)
    (push name fzfa-trace--newly-set)))

(defun fzfa-trace--watch (how names)
  "Call HOW, which adds or removes a variable's watcher, for each of NAMES."
  ;; Each call would search all of `obarray' for aliases.
  (let ((obarray (obarray-make 1)))
    (dolist (name names)
      (funcall how name #'fzfa-trace--note-set))))

(defun fzfa-trace-isolate-install ()
  "Remember the subject's global state."
  (setq fzfa-trace--symbols (fzfa-trace-subject-symbols))
  ;; The first use of a depth gives a hook a property, which would look like the subject's doing.
  (dolist (name fzfa-trace--shared-variables)
    (when (string-suffix-p "-hook" (symbol-name name))
      (add-hook name #'fzfa-trace-reset 1)
      (remove-hook name #'fzfa-trace-reset)))
  (dolist (symbol fzfa-trace--symbols)
    (cond ((not (boundp symbol)))
          ((hash-table-p (symbol-value symbol))
           (push (cons symbol (copy-hash-table (symbol-value symbol))) fzfa-trace--tables))
          (t (push symbol fzfa-trace--variables))))
  (let ((aliased (mapcan (lambda (name) (unless (eq name (indirect-variable name)) (list name (indirect-variable name))))
                         fzfa-trace--variables)))
    (dolist (binding (append fzfa-trace--state (mapcar (lambda (name) (cons name (symbol-value name))) fzfa-trace--variables)))
      (cond ((local-variable-if-set-p (car binding)))
            ((and (eq (symbol-value (car binding)) (cdr binding)) (fzfa-trace--watchable-p (car binding) aliased))
             (push binding fzfa-trace--unset))
            (t (push binding fzfa-trace--first-values)))))
  (fzfa-trace--watch #'add-variable-watcher (mapcar #'car fzfa-trace--unset))
  (pcase-let ((`(,functions ,plists ,bindings ,values) (fzfa-trace--survey)))
    (setq fzfa-trace--pristine (list functions (mapcar #'copy-sequence plists) bindings (fzfa-trace--copy values))))
  (run-hooks 'fzfa-trace-probe-hook)
  (fzfa-trace-audit))

(defun fzfa-trace--unwatch ()
  "Remove the watchers that have done their work.  They are symbol properties."
  (when fzfa-trace--newly-set
    (fzfa-trace--watch #'remove-variable-watcher fzfa-trace--newly-set)
    (setq fzfa-trace--newly-set nil)
    (setf (cadr fzfa-trace--pristine) (mapcar (lambda (symbol) (copy-sequence (symbol-plist symbol))) fzfa-trace--symbols))))

(defun fzfa-trace-reset ()
  "Give the adapter's and the subject's variables their first values."
  (eval (with-memoization fzfa-trace--reset-form
          (cons 'setq (mapcan (lambda (binding) (list (car binding) (macroexp-quote (cdr binding)))) fzfa-trace--first-values))))
  (dolist (entry fzfa-trace--tables)
    (let ((table (symbol-value (car entry))))
      (unless (and (hash-table-p table) (= 0 (hash-table-count table) (hash-table-count (cdr entry))))
        (set (car entry) (copy-hash-table (cdr entry)))))))

(defun fzfa-trace--restore ()
  "Give the watched symbols all that they had after loading."
  (pcase-let ((`(,functions ,plists ,bindings ,values) fzfa-trace--pristine))
    (dolist (symbol fzfa-trace--symbols)
      (fset symbol (pop functions))
      (setplist symbol (copy-sequence (pop plists)))
      (unless (pop bindings)
        (makunbound symbol)))
    (dolist (name fzfa-trace--variables)
      (let ((value (set-default name (fzfa-trace--copy (pop values)))))
        (when-let* ((binding (assq name fzfa-trace--first-values)))
          (setcdr binding value))))
    (setq fzfa-trace--reset-form nil)))

(defun fzfa-trace-audit ()
  "Undo what `fzfa-trace-reset' cannot.  Return non-nil if there was any."
  (fzfa-trace-reset)
  (let ((changed (not (equal fzfa-trace--pristine (ignore-error void-variable (fzfa-trace--survey))))))
    (when changed
      (fzfa-trace--restore))
    (fzfa-trace--unwatch)
    changed))

(provide 'fzfa-trace-isolate)
;;; fzfa-trace-isolate.el ends here
