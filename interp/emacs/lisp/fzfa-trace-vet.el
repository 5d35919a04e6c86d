;;; fzfa-trace-vet.el --- Load a file that may only define things -*- lexical-binding: t; -*-

;;; Commentary:

;; The file of a subject's own defects is loaded into every worker.  If loading
;; it changed the subject, every trace would test something that no user has.
;; So Emacs is compared before and after, leaving out what its own libraries do
;; as they load.

;;; Code:

(require 'fzfa-trace-boot)
(require 'fzfa-trace-isolate)

(defvar fzfa-trace-vet--before nil
  "What `fzfa-trace-vet--survey' gave when the file last got control.")

(defvar fzfa-trace-vet--first nil
  "What it gave before the file was read.")

(defvar fzfa-trace-vet--changes nil
  "The differences found so far, each as (SYMBOL BEFORE AFTER).")

(defvar fzfa-trace-vet--named nil
  "The symbols that occur in the file.")

(defun fzfa-trace-vet--watched-p (symbol)
  "Return non-nil if SYMBOL is a hook, an option, or named in the file.
Emacs changes many other variables by itself."
  (or (string-match-p "-\\(?:hook\\|functions?\\)\\'" (symbol-name symbol))
      (get symbol 'standard-value)
      (memq symbol fzfa-trace-vet--named)
      (memq symbol '(after-load-alist timer-list timer-idle-list fzfa-trace--pinned-options))))

(defun fzfa-trace-vet--print (object)
  "Return the whole of OBJECT as text, whatever print options are in force."
  (prin1-to-string object nil '(t (circle . t))))

(defun fzfa-trace-vet--survey ()
  "Return a table of each symbol's function, value and properties.
Those that can be changed in place are printed.  What is not watched is nil."
  (let ((table (make-hash-table :test 'eq :size 30000))
        (own (fzfa-trace-subject-symbols)))
    (dolist (symbol own)
      (puthash symbol t table))
    (mapatoms
     (lambda (symbol)
       (let ((own (gethash symbol table)) (function (symbol-function symbol)))
         (puthash symbol
                  (list (if (and own function) (cons function (fzfa-trace-vet--print function)) function)
                        (and (default-boundp symbol)
                             (or own (fzfa-trace-vet--watched-p symbol))
                             (fzfa-trace-vet--print (default-toplevel-value symbol)))
                        (and own (symbol-plist symbol) (fzfa-trace-vet--print (symbol-plist symbol)))
                        own)
                  table))))
    table))

(defun fzfa-trace-vet--sibling-p (symbol type)
  "Return non-nil if one of the subject's files has defined SYMBOL as a TYPE."
  (when-let* ((file (symbol-file symbol type)))
    (and (string-prefix-p (fzfa-trace-boot-entry :subject) file)
         (not (equal (file-name-base file) "fzfa-trace-defects")))))

(defun fzfa-trace-vet--change (symbol before after)
  "Say how SYMBOL has changed from BEFORE to AFTER, or return nil if it may do so."
  (pcase-let ((`(,old-function ,old-value ,old-properties) before)
              (`(,function ,value ,properties ,own) after))
    (cond
     ((or (get symbol 'advice--pending) (advice--p (advice--symbol-function symbol)))
      (unless (and (equal old-function function) (equal old-properties properties) before)
        (format "advises %s" symbol)))
     ((and old-function (not (equal old-function function)))
      (format "redefines %s" symbol))
     ;; A name that was there without a definition is one that the subject or a driver calls.
     ((and own function (not old-function) (gethash symbol fzfa-trace-vet--first)
           (not (fzfa-trace-vet--sibling-p symbol 'defun)))
      (format "defines %s" symbol))
     ((and (not (equal old-value value))
           (or old-value
               (if own
                   (not (fzfa-trace-vet--sibling-p symbol 'defvar))
                 (not (symbol-file symbol 'defvar)))))
      (format "sets %s" symbol))
     ((and (or old-function old-value) (not (equal old-properties properties)))
      (format "changes the properties of %s" symbol)))))

(defun fzfa-trace-vet--compare ()
  "Add what has changed to `fzfa-trace-vet--changes'."
  (maphash (lambda (symbol after)
             (let ((before (gethash symbol fzfa-trace-vet--before)))
               (unless (equal before after)
                 (push (list symbol before after) fzfa-trace-vet--changes))))
           (fzfa-trace-vet--survey)))

(defun fzfa-trace-vet--handle-load (_operation library &rest arguments)
  "Load LIBRARY with ARGUMENTS, unwatched if it is Emacs's own.
This is a file name handler, since nothing else sees an autoload begin."
  (let* ((file (locate-library library))
         (own (or (not file) (string-prefix-p lisp-directory file))))
    (when own
      (fzfa-trace-vet--compare))
    (prog1 (let ((file-name-handler-alist (if own (cdr file-name-handler-alist) file-name-handler-alist)))
             (apply #'load (or file library) arguments))
      (when own
        (setq fzfa-trace-vet--before (fzfa-trace-vet--survey))))))

(put 'fzfa-trace-vet--handle-load 'operations '(load))

(defun fzfa-trace-vet-load (file)
  "Load FILE, and signal an error if that has changed anything that was there."
  (with-temp-buffer
    (insert-file-contents file)
    (setq fzfa-trace-vet--named
          (seq-difference (delete-dups (mapcar #'intern-soft (split-string (buffer-string) "[][()'`,@#\" \t\r\n]+")))
                          '(load-path features))))
  (setq fzfa-trace-vet--first (fzfa-trace-vet--survey) fzfa-trace-vet--before fzfa-trace-vet--first)
  ;; The handler is for the bare names that `require' and autoloads give.
  (let ((file-name-handler-alist (cons '("\\`[^/]+\\'" . fzfa-trace-vet--handle-load) file-name-handler-alist)))
    (load file nil t t))
  (fzfa-trace-vet--compare)
  ;; Only now does `symbol-file' know who defined what.
  (when-let* ((changes (seq-keep (lambda (change) (apply #'fzfa-trace-vet--change change)) fzfa-trace-vet--changes)))
    (error "As it loads, it %s.  It may only define functions and variables of its own: make the change inside the function of a defect"
           (string-join (sort (delete-dups changes) #'string<) ", ")))
  (setq fzfa-trace-vet--first nil fzfa-trace-vet--before nil fzfa-trace-vet--changes nil))

(provide 'fzfa-trace-vet)
;;; fzfa-trace-vet.el ends here
