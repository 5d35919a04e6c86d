;;; fzfa-line.el --- The command line in the minibuffer -*- lexical-binding: t; -*-

;;; Commentary:

;; While one source is on show, the display key puts its command line before the
;; query as #LINE#, folded or in full, and takes it away again.

;;; Code:

(require 'fzfa-state)

(defvar fzfa-separator ?#
  "The character on each side of a command line in the minibuffer.")

(defvar fzfa-display-key ">"
  "The key that cycles the command line of the one source on show, or nil.")

(defsubst fzfa--line-shown-p (source)
  "Return non-nil if SOURCE, which may be nil, has its line in the minibuffer."
  (and source (memq (fzfa-source-display source) '(compact full))))

(defun fzfa--line-prefix (source)
  "Return SOURCE's line between separators."
  (format "%c%s%c" fzfa-separator (fzfa-source-line source) fzfa-separator))

(defun fzfa--initial-input (picker)
  "Return PICKER's first input, in the form that `completing-read' takes."
  (let ((source (fzfa--picker-narrowed picker)))
    (cond ((fzfa--spec-get (fzfa--focus picker) :initial-input))
          ((not (fzfa--line-shown-p source)) nil)
          ((fzfa--spec-get source :command) (fzfa--line-prefix source))
          (t (cons (fzfa--line-prefix source) 1)))))

(defun fzfa--line-end ()
  "Return the position after the line in this minibuffer, or nil if it has none."
  (save-excursion
    (goto-char (minibuffer-prompt-end))
    (when (eq (char-after) fzfa-separator)
      (forward-char)
      (search-forward (string fzfa-separator) nil t))))

(defun fzfa--fold-line (source)
  "Cover the flags in SOURCE's line if it is compact, and otherwise uncover them."
  ;; Without the key, nothing could uncover them.
  (when-let* ((lease (fzfa--renew (fzfa-source-fold source) (fzfa--lease)))
              (fzfa-display-key)
              ((eq (fzfa-source-display source) 'compact))
              (end (fzfa--line-end))
              (flags (save-excursion (goto-char (minibuffer-prompt-end)) (search-forward " " end t))))
    (fzfa--cover lease (1- flags) (1- end) "...")))

(defun fzfa--restore-separator (from to deleted)
  "Put a separator between FROM and TO, if the one character DELETED there was one."
  (when (and (= from to) (= deleted 1) fzfa--minibuffer-session
             (fzfa--line-shown-p (fzfa--picker-narrowed fzfa--minibuffer-session))
             (not (fzfa--line-end)))
    (save-excursion (goto-char from) (insert fzfa-separator))))

(defun fzfa--show-line (source)
  "Put SOURCE's line, folded, before the query in this minibuffer."
  (let ((offset (max 0 (- (point) (minibuffer-prompt-end)))))
    (goto-char (minibuffer-prompt-end))
    (insert (fzfa--line-prefix source))
    (forward-char offset))
  (add-hook 'after-change-functions #'fzfa--restore-separator nil t)
  (setf (fzfa-source-display source) 'compact)
  (fzfa--fold-line source))

(defun fzfa--hide-line (source)
  "Take SOURCE's line out of this minibuffer, if it is there."
  (when (fzfa--line-shown-p source)
    (when-let* ((end (fzfa--line-end)))
      (delete-region (minibuffer-prompt-end) end))
    (setf (fzfa-source-display source) 'hidden)
    (fzfa--fold-line source)))

(defun fzfa-cycle-display ()
  "Show more of the command line, or hide it if it is all on show.
While several sources are on show, insert the key instead."
  (interactive)
  (if-let* ((source (fzfa--picker-narrowed fzfa--minibuffer-session)))
      (pcase (fzfa-source-display source)
        ('full (fzfa--hide-line source))
        ('compact (setf (fzfa-source-display source) 'full)
                  (fzfa--fold-line source))
        (_ (fzfa--show-line source)))
    (self-insert-command 1)))

(defun fzfa--mark-cursor ()
  "Mark the character at point, so that icomplete's overlay cannot take the cursor."
  (with-silent-modifications
    (remove-text-properties (minibuffer-prompt-end) (point-max) '(cursor nil))
    (unless (eobp)
      (put-text-property (point) (1+ (point)) 'cursor t))))

(provide 'fzfa-line)
;;; fzfa-line.el ends here
