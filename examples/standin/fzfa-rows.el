;;; fzfa-rows.el --- How a frontend shows each candidate -*- lexical-binding: t; -*-

;;; Commentary:

;; The completion metadata.  A lone source's functions are passed on as they
;; are.  Among several, each candidate goes to its own source's, without its tag.

;;; Code:

(require 'fzfa-tag)

(defun fzfa--row-group (picker candidate transform)
  "Return the header of PICKER's CANDIDATE, or with TRANSFORM its text on screen."
  (let* ((source (fzfa--tag-source picker candidate))
         (group (fzfa--spec-get source :group)))
    (cond ((and group (or transform (fzfa--picker-narrowed picker)))
           (funcall group (fzfa--untag picker candidate) transform))
          (transform candidate)
          (source (fzfa--label picker source)))))

(defun fzfa--row-affixes (picker candidates)
  "Return PICKER's CANDIDATES with their annotations, which stand in one column."
  (let* ((widths (mapcar (lambda (candidate)
                           (string-width (fzfa--untag picker (fzfa--row-group picker candidate t))))
                         candidates))
         (gap (propertize " " 'display `(space :align-to (+ left ,(1+ (seq-max (cons 0 widths))))))))
    (mapcar (lambda (candidate)
              (let* ((annotate (fzfa--spec-get (fzfa--tag-source picker candidate) :annotate))
                     (note (and annotate (funcall annotate (fzfa--untag picker candidate)))))
                (list candidate "" (if note (concat gap note) ""))))
            candidates)))

(defun fzfa--metadata (picker)
  "Return the metadata of PICKER's table."
  `(metadata
    (display-sort-function . identity) (cycle-sort-function . identity)
    ,@(if-let* ((source (fzfa--lone-source picker)))
          (seq-filter #'cdr `((category . ,(or (fzfa--spec-get source :category) 'fzfa-multi))
                              (annotation-function . ,(fzfa--spec-get source :annotate))
                              (affixation-function . ,(fzfa--spec-get source :affix))
                              (group-function . ,(fzfa--spec-get source :group))))
        `((category . fzfa-multi)
          (affixation-function . ,(apply-partially #'fzfa--row-affixes picker))
          (group-function . ,(apply-partially #'fzfa--row-group picker))))))

(defun fzfa--category-overrides (picker)
  "Return `completion-category-overrides' with PICKER's categories in fzfa's style."
  (let ((overrides (cons '(fzfa-multi (styles fzfa)) completion-category-overrides)))
    (dolist (source (fzfa--picker-sources picker) overrides)
      (when-let* ((category (fzfa--spec-get source :category)))
        (push `(,category (styles fzfa)) overrides)))))

(provide 'fzfa-rows)
;;; fzfa-rows.el ends here
