;;; fzfa-trace-chooser-windows.el --- The user's windows, buffers and files -*- lexical-binding: t; -*-

;;; Commentary:

;; The user of the chooser model has two windows, and calls pickers from the
;; first.  Each line of their files and buffers reads NAME:NUMBER, so the line at
;; point says what a window shows, whatever the subject has called its buffer.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-trace-step)

(defconst fzfa-trace--size-limit 1000
  "The size from which a file is not previewed.")

(defvar fzfa-trace--before nil
  "The window configuration and the buffers from before the current trace.")

(defvar fzfa-trace--root nil
  "The folder that has the traces' files, once one has made any.
Traces share it, and it goes with the worker's temporary folder.")

(defvar fzfa-trace--written (make-hash-table :test 'equal)
  "Maps each file in that folder to its `fzfa-trace--file-state' as it was written.")

(fzfa-trace-defstate fzfa-trace--own-window nil
  "The window from which the user calls pickers.")

(fzfa-trace-defstate fzfa-trace--hidden-previews nil
  "The hidden buffers that a preview has shown, which may be kept for reuse.")

(fzfa-trace-defstate fzfa-trace--last-look nil
  "The fields selected, windows and buffers before the windows were taken down.")

(defun fzfa-trace--lines (name)
  "Return the text of the file or buffer with NAME."
  (format "%s:1\n%s:2\n%s:3\n" name name name))

(defun fzfa-trace--make-buffer (name)
  "Return the user's buffer with NAME, which is made if there is none."
  (or (get-buffer name)
      (with-current-buffer (get-buffer-create name)
        (with-silent-modifications (save-excursion (insert (fzfa-trace--lines name))))
        (current-buffer))))

(defun fzfa-trace--make-folder (directory names)
  "Make DIRECTORY under the trace's own folder, with a file for each of NAMES.
Return its real name."
  (unless fzfa-trace--root
    (setq fzfa-trace--root (file-truename (make-temp-file "fzfa-trace-chooser-" t))))
  (let ((folder (concat fzfa-trace--root directory)) (create-lockfiles nil))
    (dolist (name names folder)
      (let ((file (concat folder name)))
        (unless (equal (fzfa-trace--file-state file) (gethash file fzfa-trace--written t))
          (make-directory folder t)
          (write-region (concat (fzfa-trace--lines (concat directory name)) (and (equal name "large") (make-string fzfa-trace--size-limit ?\n)))
                        nil file nil 'silent)
          (puthash file (fzfa-trace--file-state file) fzfa-trace--written))))))

(defun fzfa-trace--file-state (file)
  "Return what any change to FILE would alter."
  (let ((attributes (file-attributes file)))
    (cons (file-attribute-size attributes) (file-attribute-status-change-time attributes))))

(defun fzfa-trace--unrooted (name)
  "Return the file NAME without the trace's own folder.  Leave anything else alone."
  (let ((full (if (and (stringp name) (string-prefix-p "~/" name)) (expand-file-name name) name)))
    (if (and fzfa-trace--root (stringp full) (string-prefix-p fzfa-trace--root full))
        (substring-no-properties full (length fzfa-trace--root))
      name)))

(defconst fzfa-trace--file-options
  '(find-file-hook after-change-major-mode-hook inhibit-local-variables-regexps enable-local-variables enable-dir-local-variables auto-mode-alist
                   interpreter-mode-alist magic-fallback-mode-alist auto-save-default create-lockfiles)
  "With these nil, visiting a file has nothing to do with the folders above it.")

(defun fzfa-trace--line-in (window)
  "Return the line at point in WINDOW."
  (let* ((buffer (window-buffer window))
         (place (list buffer (window-point window) (buffer-chars-modified-tick buffer)))
         (last (window-parameter window 'fzfa-trace-line)))
    ;; Most steps change no window, and a change of buffer is slow.
    (if (equal place (car last))
        (cdr last)
      (with-current-buffer buffer
        (let ((line (save-excursion (goto-char (window-point window)) (buffer-substring-no-properties (pos-bol) (pos-eol)))))
          (cdr (set-window-parameter window 'fzfa-trace-line (cons place (if (string-match-p "\\`[^ :]+:[1-3]\\'" line) line "notice")))))))))

(defun fzfa-trace--new-buffers ()
  "Return the buffers that this trace has made, less Emacs's hidden ones."
  (cl-loop for buffer in (buffer-list)
           unless (or (memq buffer (cdr fzfa-trace--before)) (eq (aref (buffer-name buffer) 0) ?\s)) collect buffer))

(defun fzfa-trace--buffer-names ()
  "Return the file or the name of each new buffer, with a star if it is modified.
Return none while a minibuffer is open."
  (if (> (minibuffer-depth) 0)
      'none
    (sort (cl-loop for buffer in (fzfa-trace--new-buffers)
                   for name = (if-let* ((file (buffer-file-name buffer))) (fzfa-trace--unrooted file) (buffer-name buffer))
                   if (buffer-modified-p buffer) collect (concat name "*")
                   else unless (member name '("*home*" "*other*")) collect name)
          #'string<)))

(defsubst fzfa-trace--selected-window ()
  "Return which window is selected."
  (cond ((window-minibuffer-p) 'minibuffer) ((eq (selected-window) fzfa-trace--own-window) 'own) (t 'other)))

(defsubst fzfa-trace--window-lines ()
  "Return the line at point in each window."
  (mapcar #'fzfa-trace--line-in (window-list nil 'no-minibuffer (frame-first-window))))

(defun fzfa-trace--clear-windows ()
  "Put back the windows, and remove the buffers of the last trace."
  (when fzfa-trace--before
    (set-window-configuration (car fzfa-trace--before))
    (dolist (buffer (append (fzfa-trace--new-buffers) (seq-filter #'buffer-live-p (delete-dups fzfa-trace--hidden-previews))))
      (with-current-buffer buffer
        (set-buffer-modified-p nil)
        (let (kill-buffer-query-functions) (kill-buffer)))))
  (setq fzfa-trace--before nil))

(defun fzfa-trace--set-up-windows ()
  "Give the user two windows."
  (fzfa-trace--clear-windows)
  (setq fzfa-trace--before (cons (current-window-configuration) (buffer-list))
        fzfa-trace--own-window (selected-window))
  (set-window-buffer nil (fzfa-trace--make-buffer "*home*"))
  (set-window-buffer (split-window) (fzfa-trace--make-buffer "*other*")))

(defun fzfa-trace--take-down-windows ()
  "Note what the user is left with, and then remove it."
  (setq fzfa-trace--last-look (list (fzfa-trace--selected-window) (fzfa-trace--window-lines) (fzfa-trace--buffer-names)))
  (fzfa-trace--clear-windows))

(provide 'fzfa-trace-chooser-windows)
;;; fzfa-trace-chooser-windows.el ends here
