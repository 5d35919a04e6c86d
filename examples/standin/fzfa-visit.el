;;; fzfa-visit.el --- Files, lines and buffers as candidates -*- lexical-binding: t; -*-

;;; Commentary:

;; How to visit and to preview the three built-in categories.  A file that the
;; user has not opened is previewed as a copy, which lasts as long as the picker.

;;; Code:

(defvar fzfa-after-preview-hook nil
  "Run in the window that a built-in preview has just been shown in.")

(defvar fzfa-after-visit-hook nil
  "Run in the buffer that has just been visited.")

(defun fzfa--split-row (row)
  "Return (FILE . LINE) for the grep ROW, or nil if it is none."
  (and (string-match ":\\([0-9]+\\):" row)
       (cons (substring row 0 (match-beginning 0)) (string-to-number (match-string 1 row)))))

(defun fzfa--go-to-line (line)
  "Move to the start of LINE, unless that is nil."
  (when line
    (goto-char (point-min))
    (beginning-of-line line)))

(defun fzfa--visit (buffer &optional line)
  "Switch to BUFFER, at LINE if that is non-nil."
  (switch-to-buffer buffer)
  (fzfa--go-to-line line)
  (run-hooks 'fzfa-after-visit-hook))

(defun fzfa-visit-file (file)
  "Visit FILE."
  (fzfa--visit (find-file-noselect file)))

(defun fzfa-visit-buffer (name)
  "Switch to the buffer with NAME."
  (fzfa--visit name))

(defun fzfa-visit-grep (row)
  "Visit the line of the grep ROW."
  (when-let* ((place (fzfa--split-row row)))
    (fzfa--visit (find-file-noselect (car place)) (cdr place))))

(defun fzfa--copy-of (file)
  "Return a new buffer that has the text of FILE, and does not visit it."
  (with-current-buffer (generate-new-buffer (concat "preview of " (file-name-nondirectory file)))
    (with-silent-modifications (insert-file-contents file))
    (current-buffer)))

(defun fzfa--show-preview (buffer &optional line)
  "Show BUFFER, if it is not nil, in the selected window at LINE."
  (when buffer
    (switch-to-buffer buffer t t)
    (fzfa--go-to-line line)
    (run-hooks 'fzfa-after-preview-hook)))

(defun fzfa--file-previewer (locate)
  "Return a preview handler.  LOCATE gives (FILE . LINE) for a candidate."
  (let (copies)
    (list :preview (lambda (candidate)
                     (pcase (funcall locate candidate)
                       (`(,(and file (pred file-regular-p)) . ,line)
                        (fzfa--show-preview (or (get-file-buffer file) (car (push (fzfa--copy-of file) copies))) line))))
          :return (lambda (_choice) (mapc #'kill-buffer copies)))))

(defun fzfa--category-previewer (category)
  "Return a new preview handler for CATEGORY, or nil if it has none."
  (pcase category
    ('fzfa-file (fzfa--file-previewer #'list))
    ('fzfa-grep (fzfa--file-previewer #'fzfa--split-row))
    ('fzfa-buffer (list :preview (lambda (name) (fzfa--show-preview (get-buffer name)))))))

(defun fzfa--category-visitor (category)
  "Return the function that visits a candidate of CATEGORY, or nil."
  (alist-get category '((fzfa-file . fzfa-visit-file) (fzfa-grep . fzfa-visit-grep) (fzfa-buffer . fzfa-visit-buffer))))

(provide 'fzfa-visit)
;;; fzfa-visit.el ends here
