;;; fzfa-trace-completion.el --- Drive a picker over lists -*- lexical-binding: t; -*-

;;; Commentary:

;; The driver of the completion model, and the destructive frontend that the
;; picker model shares.  The first lookup opens the picker, and the remaining
;; actions run inside its `completing-read'.

;;; Code:

(require 'fzfa-trace-step)

(declare-function fzfa--read "ext:fzfa")

(defconst fzfa-trace-prompt "trace: "
  "The prompt of the picker under test.")

(fzfa-trace-defstate fzfa-trace-specs nil
  "The specs of the picker's sources, in order.")

(fzfa-trace-defstate fzfa-trace-sources nil
  "The sources that the subject has made of them.")

(fzfa-trace-defstate fzfa-trace-table nil
  "The picker's completion table, once it has opened.")

(fzfa-trace-defstate fzfa-trace-result nil
  "The list that the frontend holds.")

(defun fzfa-trace-add-source (name &rest spec)
  "Add a source with NAME and the keys in SPEC."
  (setq fzfa-trace-specs (nconc fzfa-trace-specs `((:name ,name :action identity ,@spec)))))

(defun fzfa-trace-read (frontend &rest options)
  "Open the picker with OPTIONS, and call FRONTEND once it has a table."
  (let ((make-source (symbol-function 'fzfa-make-source))
        (completing-read-function
         (lambda (_prompt table &rest _)
           (setq fzfa-trace-table table)
           (funcall frontend))))
    (fzfa-trace-replace fzfa-make-source (&rest arguments)
      (let ((source (apply original arguments)))
        (unless fzfa-trace-table
          (setq fzfa-trace-sources (nconc fzfa-trace-sources (list source))))
        source))
    (unwind-protect
        (apply #'fzfa--read fzfa-trace-specs :prompt fzfa-trace-prompt options)
      (fset 'fzfa-make-source make-source))))

(defun fzfa-trace-lookup (input)
  "Ask the table for the candidates of INPUT."
  (setq fzfa-trace-result (funcall fzfa-trace-table input nil t)))

(defmacro fzfa-trace-each-source (slot)
  "Return a list of each source's SLOT."
  `(mapcar (lambda (source) (fzfa-trace-slot ,slot source)) fzfa-trace-sources))

(defun fzfa-trace--rewrite (list positions)
  "Write the elements of LIST at POSITIONS over its first cells, and cut it there."
  (let ((elements (vconcat list)) (cell list))
    (while positions
      (setcar cell (aref elements (pop positions)))
      (if positions (setq cell (cdr cell)) (setcdr cell nil)))
    list))

(defun fzfa-trace-mutate (how positions)
  "Change the frontend's list in place, as HOW says.
Sorting and removing duplicates reuse cells in ways that differ between
versions of Emacs, so for those the model gives the POSITIONS to keep."
  (let ((list fzfa-trace-result))
    (setq fzfa-trace-result
          (pcase how
            ((or 'sort 'dedup) (fzfa-trace--rewrite list positions))
            ('reverse (nreverse list))
            ('truncate (setcdr list nil) list)
            ('dot (nconc list 0))
            ('nconc (nconc list (list (copy-sequence "frontend row"))))))))

(defun fzfa-trace--install-small-tables ()
  "Ignore the size hint of a picker's hash table, which is most of its garbage."
  (fzfa-trace-replace make-hash-table (&rest arguments)
    (apply original (if (plist-get arguments :size) (plist-put (copy-sequence arguments) :size 8) arguments))))

(add-hook 'fzfa-trace-install-hook #'fzfa-trace--install-small-tables)

(fzfa-trace-define-driver completion
  nil
  nil
  (result list fzfa-trace-result)
  (snapshots lists (fzfa-trace-each-source snapshot)))

(fzfa-trace-verb (completion picker) source (name list)
  (fzfa-trace-add-source name :candidates list))

(fzfa-trace-verb (completion) lookup (query)
  (if fzfa-trace-table
      (fzfa-trace-lookup query)
    (fzfa-trace-read (lambda ()
                       (push (list 'lookup query) fzfa-trace-actions)
                       (fzfa-trace-linger)
                       nil))))

(fzfa-trace-verb (completion) mutate (how positions)
  (fzfa-trace-mutate how positions))

(provide 'fzfa-trace-completion)
;;; fzfa-trace-completion.el ends here
