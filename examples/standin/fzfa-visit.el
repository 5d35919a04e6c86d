;;; fzfa-visit.el --- Files, lines and buffers as candidates -*- lexical-binding: t; -*-

;;; Commentary:

;; How to visit and to preview the built-in categories.  A file that the
;; user has not opened is previewed as a copy, which lasts as long as the picker.

;;; Code:

(defvar fzfa-after-preview-hook nil
  "Run in the window that a built-in preview has just been shown in.")

(defvar fzfa-after-visit-hook nil
  "Run in the buffer that has just been visited.")

(defvar fzfa-preview-excluded-files nil
  "Regexps for the names of files that are never previewed.")

(defvar fzfa-preview-file-size-limit nil
  "The size from which a file's text is not previewed, or nil for none.")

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

(defun fzfa-visit-location (candidate)
  "Visit the buffer and line in CANDIDATE's property `fzfa-location'."
  (pcase (get-text-property 0 'fzfa-location candidate)
    (`(,buffer . ,line) (fzfa--visit buffer line))))

(defun fzfa--preview-location (candidate)
  "Show the buffer and line in CANDIDATE's property `fzfa-location'."
  (pcase (get-text-property 0 'fzfa-location candidate)
    (`(,buffer . ,line) (fzfa--show-preview buffer line))))

(defun fzfa--too-large-p (file)
  "Return non-nil if FILE is over the size limit."
  (>= (file-attribute-size (file-attributes file)) (or fzfa-preview-file-size-limit 1.0e+INF)))

(defun fzfa--previewable-file (file)
  "Return a list of FILE, unless it is excluded from previews."
  (unless (seq-some (lambda (regexp) (string-match-p regexp file)) fzfa-preview-excluded-files)
    (list file)))

(defun fzfa--copy-of (file excuse)
  "Return a new buffer that has FILE's text or, if non-nil, an EXCUSE for that."
  (with-current-buffer (generate-new-buffer (concat "preview of " (file-name-nondirectory file)))
    (with-silent-modifications (if excuse (save-excursion (insert excuse)) (insert-file-contents file)))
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
                        (let ((excuse (and (not line) (fzfa--too-large-p file) "This file is over the size limit.")))
                          (fzfa--show-preview (or (and (not excuse) (get-file-buffer file)) (car (push (fzfa--copy-of file excuse) copies)))
                                              line)))))
          :return (lambda (_choice) (mapc #'kill-buffer copies)))))

(defun fzfa--category-previewer (category)
  "Return a new preview handler for CATEGORY, or nil if it has none."
  (pcase category
    ('fzfa-file (fzfa--file-previewer #'fzfa--previewable-file))
    ('fzfa-location (list :preview #'fzfa--preview-location))
    ('fzfa-grep (fzfa--file-previewer #'fzfa--split-row))
    ('fzfa-buffer (list :preview (lambda (name) (fzfa--show-preview (get-buffer name)))))))

(defun fzfa--category-visitor (category)
  "Return the function that visits a candidate of CATEGORY, or nil."
  (alist-get category '((fzfa-file . fzfa-visit-file) (fzfa-grep . fzfa-visit-grep)
                        (fzfa-buffer . fzfa-visit-buffer) (fzfa-location . fzfa-visit-location))))

(provide 'fzfa-visit)
;;; fzfa-visit.el ends here
