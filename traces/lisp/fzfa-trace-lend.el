;;; fzfa-trace-lend.el --- A frontend that destroys its list -*- lexical-binding: t; -*-

;;; Commentary:

;; The picker's verb mutate.  If the change reaches a list that a source keeps,
;; that is recorded, and after the step the frontend puts its cells back as they
;; were.  So one fault shows once, and the rest of the trace still means something.

;;; Code:

(require 'fzfa-trace-picker)

(defun fzfa-trace--kept-lists ()
  "Return, for each source, a list of its matches and its snapshot."
  (mapcar (lambda (source) (list (fzfa-trace-slot last-result source) (fzfa-trace-slot snapshot source)))
          fzfa-trace-sources))

(defun fzfa-trace--record-spoils (before last-cell)
  "Record each source whose lists differ from those in BEFORE.  Return t if any do.
BEFORE has each list's last cell too, and LAST-CELL ended the frontend's list."
  (let ((position -1) spoiled)
    (dolist (lists (fzfa-trace--kept-lists) spoiled)
      (pcase-let* ((`(,matches ,snapshot) lists)
                   (`((,end . ,old-matches) (,_ . ,old-snapshot)) (pop before))
                   (part (cond ((equal-including-properties snapshot old-snapshot)
                                (and (not (equal-including-properties matches old-matches)) 'matches))
                               ((eq matches snapshot) 'both)
                               (t 'snapshot))))
        (setq position (1+ position))
        (when part
          (setq spoiled t)
          (fzfa-trace-record spoil position part (if (eq end last-cell) 'true 'false)))))))

(defun fzfa-trace--put-back (cells elements)
  "Make CELLS a list of ELEMENTS again, and leave the frontend a copy of its own."
  (setq fzfa-trace-result (copy-tree fzfa-trace-result))
  (while cells
    (setcar (car cells) (pop elements))
    (setcdr (car cells) (cadr cells))
    (pop cells)))

(fzfa-trace-verb (picker) mutate (how)
  (fzfa-trace-unless-idle (fzfa-trace--fresh (list fzfa-trace-result) ((proper-list-p list)))
    (let ((before (mapcar (lambda (lists) (mapcar (lambda (kept) (cons (last kept) (take (safe-length kept) kept))) lists))
                          (fzfa-trace--kept-lists)))
          (elements (copy-sequence list))
          (cells (let ((cell list)) (mapcar (lambda (_) (prog1 cell (pop cell))) list))))
      (setq fzfa-trace--fresh nil fzfa-trace-result (fzfa-trace-mutate list how))
      (when (fzfa-trace--record-spoils before (car (last cells)))
        (push (list :call (lambda () (fzfa-trace--put-back cells elements))) fzfa-trace-actions)))))

;; The frontend has done all that these would, so a catalog may name them to no effect.
(defalias 'fzfa-trace-mend-lent-tail #'ignore)
(defalias 'fzfa-trace-mend-lent-snapshot #'ignore)

(defun fzfa-trace-mend-abandoned-handles ()
  "Stop the handles of a picker that failed to open."
  (mapc #'fzfa-trace--stop fzfa-trace--handles))

(provide 'fzfa-trace-lend)
;;; fzfa-trace-lend.el ends here
