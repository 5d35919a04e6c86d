;;; fzfa-trace-completion.el --- Drive a picker over lists -*- lexical-binding: t; -*-

;;; Commentary:

;; The driver of the completion model, and the destructive frontend that the
;; picker model shares.  The first lookup opens the picker, and the remaining
;; actions run inside its `completing-read'.

;;; Code:

(require 'fzfa-trace-source)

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

(defun fzfa-trace--rewrite (list elements)
  "Write ELEMENTS over the first cells of LIST, and cut it there."
  (let ((cell list))
    (while elements
      (setcar cell (pop elements))
      (if elements (setq cell (cdr cell)) (setcdr cell nil)))
    list))

(defun fzfa-trace--sort-key (candidate)
  "Return a string that orders CANDIDATE by its bytes, then by its source's tag."
  (if-let* ((tag (fzfa-trace-tag-of candidate)))
      (concat (encode-coding-string (substring candidate 0 -1) 'utf-8 t) (unibyte-string 0 (ash tag -8) (logand tag 255)))
    (encode-coding-string candidate 'utf-8 t)))

(defun fzfa-trace-mutate (list how)
  "Change LIST in place, as HOW says, and return it.
Emacs's own functions for sorting and for duplicates reuse cells in ways that
differ between its versions, so those two write over the cells in order."
  (pcase how
    ('sort (fzfa-trace--rewrite
            list (mapcar #'cdr (sort (mapcar (lambda (candidate) (cons (fzfa-trace--sort-key candidate) candidate)) list)
                                     (lambda (a b) (string< (car a) (car b)))))))
    ('dedup (fzfa-trace--rewrite list (delete-dups (copy-sequence list))))
    ('reverse (nreverse list))
    ('truncate (setcdr list nil) list)
    ('dot (nconc list 0))
    ('nconc (nconc list (list (copy-sequence "frontend row"))))))

(fzfa-trace-define-driver completion
  nil
  nil
  (result list fzfa-trace-result)
  :private
  (snapshots lists (fzfa-trace-each-source snapshot)))

(fzfa-trace-verb (completion) source (name list)
  (fzfa-trace-add-source name :candidates list))

(fzfa-trace-verb (completion) lookup (query)
  (if fzfa-trace-table
      (fzfa-trace-lookup query)
    (fzfa-trace-read (lambda ()
                       (fzfa-trace-observe (fzfa-trace-outcome (fzfa-trace-lookup query)))
                       (fzfa-trace-linger)
                       nil))))

(fzfa-trace-verb (completion) mutate (how)
  (setq fzfa-trace-result (fzfa-trace-mutate fzfa-trace-result how)))

(provide 'fzfa-trace-completion)
;;; fzfa-trace-completion.el ends here
