;;; fzfa-trace-grep.el --- Run the command of fzfa-ugrep -*- lexical-binding: t; -*-

;;; Commentary:

;; The driver of the grep model, and its defects.  A trace's files are on disk
;; only during a search.  The shell gets the subject's command and nothing from
;; the trace, whose paths the model has checked.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-trace-fault)

(declare-function fzfa-ugrep "ext:fzfa-ugrep")
(defvar fzfa-max-line-length)

(defvar fzfa-trace--ugrep-problem nil
  "The error that loading fzfa-ugrep signalled, if any.")

(fzfa-trace-defstate fzfa-trace--files nil
  "An alist of each file's path and the width of its row, or nil for a late NUL.")

(fzfa-trace-defstate fzfa-trace--search nil
  "What the last search showed, as a plist.")

(defun fzfa-trace--load-ugrep ()
  "Load fzfa-ugrep, so that its definitions are part of the subject's first state.
An error is kept for the traces that need the library."
  (condition-case problem
      (require 'fzfa-ugrep nil t)
    (error (setq fzfa-trace--ugrep-problem problem))))

(add-hook 'fzfa-trace-install-hook #'fzfa-trace--load-ugrep)

(defun fzfa-trace-grep-load ()
  "Signal the error, if any, that loading fzfa-ugrep gave."
  (when fzfa-trace--ugrep-problem
    (signal (car fzfa-trace--ugrep-problem) (cdr fzfa-trace--ugrep-problem))))

(defun fzfa-trace--ugrep-command ()
  "Return the command that `fzfa-ugrep' would have a picker run."
  (fzfa-trace-grep-load)
  (let (command)
    (cl-letf (((symbol-function 'fzfa-completing-read)
               (lambda (&rest options) (setq command (plist-get options :command)) nil)))
      (fzfa-ugrep))
    (if (stringp command) command (error "No :command reached fzfa-completing-read"))))

(defun fzfa-trace-grep-write (path line)
  "Write the file PATH, which has the one LINE, or a late NUL if that is nil."
  (let ((file (expand-file-name path))
        (coding-system-for-write 'binary))
    (make-directory (file-name-directory file) t)
    (with-temp-buffer
      (if line
          (insert line "\n")
        ;; Ugrep 7 looks for a NUL in the first 256 KiB.
        (let ((filler (concat (make-string 255 ?h) "\n")))
          (dotimes (_ 2048) (insert filler)))
        (insert "tag\0table\n"))
      (write-region nil nil file nil 'silent nil 'excl))))

(defun fzfa-trace--run-on-files (command)
  "Run COMMAND in a new folder of the trace's files, and return its exit status.
Its output goes to the current buffer."
  ;; Without handlers, a name that ends in .gz or .gpg is only a name.
  (let* ((file-name-handler-alist nil)
         (create-lockfiles nil)
         (folder (make-temp-file "fzfa-trace-grep-" t))
         search)
    (unwind-protect
        (let ((default-directory (file-name-as-directory folder)))
          (pcase-dolist (`(,path . ,width) fzfa-trace--files)
            (fzfa-trace-grep-write path (and width (make-string (- width (length path) (length ":1:")) ?x))))
          (setq search (make-process :name "fzfa-trace-grep" :command (list "/bin/sh" "-c" (concat "exec </dev/null 2>/dev/null; " command))
                                     :buffer (current-buffer) :connection-type 'pipe :coding 'binary :sentinel #'ignore :noquery t))
          (while (or (accept-process-output search) (process-live-p search)))
          (process-exit-status search))
      (when search (delete-process search))
      (delete-directory folder t))))

(defun fzfa-trace--rows ()
  "Return a sorted alist of each file in the current buffer and its widest row."
  (let (rows)
    (goto-char (point-min))
    (while (not (eobp))
      (let* ((start (point))
             (path (buffer-substring-no-properties start (+ start (skip-chars-forward "^:\n"))))
             (row (or (assoc path rows) (car (push (cons path 0) rows)))))
        (setcdr row (max (cdr row) (- (pos-eol) start)))
        (forward-line)))
    (sort rows (lambda (a b) (string< (car a) (car b))))))

(fzfa-trace-define-driver grep
  nil
  nil
  (status data (or (plist-get fzfa-trace--search :status) 'none))
  (found data (plist-get fzfa-trace--search :found))
  (unwanted data (plist-get fzfa-trace--search :unwanted))
  (widths data (plist-get fzfa-trace--search :widths))
  :private
  (flag data (or (plist-get fzfa-trace--search :flag) 'none)))

(fzfa-trace-verb (grep) write (path width) (push (cons path width) fzfa-trace--files))
(fzfa-trace-verb (grep) write-late (path) (push (list path) fzfa-trace--files))

(fzfa-trace-verb (grep) cap (width)
  (setq fzfa-max-line-length (pcase width ('none nil) ('zero 0) (_ width))))

(fzfa-trace-verb (grep) search ()
  (let ((command (fzfa-trace--ugrep-command)))
    (with-temp-buffer
      (set-buffer-multibyte nil)
      (let* ((status (fzfa-trace--run-on-files command))
             (rows (fzfa-trace--rows))
             (ordinary (seq-filter (lambda (row) (cdr (assoc (car row) fzfa-trace--files))) rows)))
        (setq fzfa-trace--search
              (list :status status :found (mapcar #'car ordinary) :widths (mapcar #'cdr ordinary)
                    :unwanted (mapcar #'car (seq-difference rows ordinary))
                    :flag (and (string-match "--width=\\(-?[0-9]+\\)" command)
                               (string-to-number (match-string 1 command)))))))))

;;;; Defects

(defun fzfa-trace--edit-ugrep (edit)
  "Until the repair, have `fzfa-ugrep' hand over what EDIT makes of its command."
  (fzfa-trace-around fzfa-ugrep ()
    (let ((reader (symbol-function 'fzfa-completing-read)))
      (cl-letf (((symbol-function 'fzfa-completing-read)
                 (lambda (&rest options)
                   (let* ((command (plist-get options :command))
                          (edited (funcall edit command)))
                     (unless (equal edited command)
                       (fzfa-trace-trigger))
                     (apply reader :command edited options)))))
        (funcall original)))))

(defun fzfa-trace-defect-grep-excludes-nothing ()
  "Take the exclusions out of the command."
  (fzfa-trace--edit-ugrep (lambda (command) (replace-regexp-in-string " --exclude[^ ]*" "" command))))

(defun fzfa-trace-defect-grep-finds-nothing ()
  "Have the command succeed and print nothing."
  (fzfa-trace--edit-ugrep (lambda (command) (concat command " >/dev/null"))))

(defun fzfa-trace-defect-grep-fails ()
  "Have the command print everything and then fail."
  (fzfa-trace--edit-ugrep (lambda (command) (concat command "; exit 2"))))

(defun fzfa-trace-defect-cap-not-passed ()
  "Take the cap out of the command."
  (fzfa-trace--edit-ugrep (lambda (command) (replace-regexp-in-string " --width=[0-9]+" "" command))))

(defun fzfa-trace-defect-cap-stays-on ()
  "Give the command the default cap when the user has turned it off."
  (fzfa-trace--edit-ugrep
   (lambda (command) (if (string-search "--width" command) command (concat command " --width=256")))))

(provide 'fzfa-trace-grep)
;;; fzfa-trace-grep.el ends here
