;;; fzfa-trace-live-stream.el --- Follow a command's bytes to the frontend -*- lexical-binding: t; -*-

;;; Commentary:

;; The driver of the stream model.  It runs in a terminal for the sake of real
;; timers and a real minibuffer, but reads nothing from the screen:
;; it copies each list as the picker hands it to icomplete.

;;; Code:

(require 'fzfa-trace-grep)
(require 'fzfa-trace-live-verbs)

(declare-function fzfa-completing-read "ext:fzfa")
(declare-function fzfa-ugrep "ext:fzfa-ugrep")
(defvar fzfa-max-line-length)

(fzfa-trace-defstate fzfa-trace-stream--rows nil
  "The last list that the picker gave its frontend.")

(fzfa-trace-defstate fzfa-trace-stream--child 0
  "The number of the newest command.")

(fzfa-trace-defstate fzfa-trace-stream--log nil
  "The lines that the current step has logged.")

(defun fzfa-trace-stream--row (row)
  "Return ROW for a frame, which could not otherwise tell text from its bytes."
  (let ((decoded (and (stringp row) (not (multibyte-string-p row)) (decode-coding-string row 'utf-8-unix))))
    (if (and decoded (not (equal decoded row)) (not (memq 'eight-bit (find-charset-string decoded))))
        (list :undecoded decoded)
      (fzfa-trace-live--plain row))))

(defun fzfa-trace-stream--error-p (line)
  "Return non-nil if Emacs logged LINE for an error."
  (string-match-p "\\`Error \\(?:in\\|running\\|during\\) " line))

(defun fzfa-trace-stream--reports ()
  "Take the log, and return how many messages it has besides errors."
  (setq fzfa-trace-stream--log (fzfa-trace-live-take-log))
  (apply #'+ (mapcar (lambda (line) (if (string-match " \\[\\([0-9]+\\) times]\\'" line) (string-to-number (match-string 1 line)) 1))
                     (seq-remove #'fzfa-trace-stream--error-p fzfa-trace-stream--log))))

(fzfa-trace-define-driver stream
  nil
  (progn (fzfa-trace-live-frontend-off) (fzfa-trace-live-child-tidy))
  (rows data (and (active-minibuffer-window) fzfa-trace-stream--rows))
  (reports data (fzfa-trace-stream--reports))
  (errors data (seq-filter #'fzfa-trace-stream--error-p fzfa-trace-stream--log))
  (commands data (fzfa-trace-live-child-count)))

(defun fzfa-trace-stream--open (picker &optional order)
  "Call PICKER as a command.  Its rows are sorted by the function ORDER, if any."
  (setq fzfa-trace-stream--rows nil
        fzfa-trace-live-offer
        (lambda (list)
          (setq fzfa-trace-stream--rows (mapcar #'fzfa-trace-stream--row (if order (seq-sort order list) list)))
          ;; What a frontend does to its list is the live model's concern.
          (copy-sequence list)))
  (fzfa-trace-live-frontend-on)
  (fzfa-trace-live-call picker))

(defun fzfa-trace-stream--next-command ()
  "Return the command line of a new command."
  (fzfa-trace-live-child-command (setq fzfa-trace-stream--child (1+ fzfa-trace-stream--child))))

(fzfa-trace-verb (stream) cap (width &optional cut)
  (setq fzfa-max-line-length (pcase width ('none nil) ('zero 0) (_ (if cut (- width) width)))))

(fzfa-trace-verb (stream) open (kind rows)
  (let ((source (pcase-exhaustive kind
                  ('command (list :command (fzfa-trace-stream--next-command) :display 'full
                                  :directory (fzfa-trace-live-child-folder)))
                  ('list (list :candidates rows))
                  ('function (list :candidates (lambda () rows)))
                  ('sync (list :candidates (lambda (_query callback) (funcall callback rows))))
                  ('async (list :candidates (lambda (_query callback) (run-with-timer 0 nil callback rows)))))))
    (fzfa-trace-stream--open (lambda () (apply #'fzfa-completing-read :prompt "trace: " :category 'fzfa-trace source)))))

(fzfa-trace-verb (stream) emit (text rows endings) (fzfa-trace-live-child-write fzfa-trace-stream--child text rows endings))
(fzfa-trace-verb (stream) exit (how rows endings) (fzfa-trace-live-child-write fzfa-trace-stream--child how rows endings))
(fzfa-trace-verb (stream) quit () (fzfa-trace-live-quit-all))

(fzfa-trace-verb (stream) edit ()
  (fzfa-trace-live-call
   (lambda ()
     (save-excursion
       (goto-char (minibuffer-prompt-end))
       (re-search-forward "sh child \\([0-9]+\\)")
       (replace-match (save-match-data (car (last (split-string (fzfa-trace-stream--next-command))))) t t nil 1)))))

(fzfa-trace-verb (stream) redraw ()
  (fzfa-trace-live-call (lambda () (setq completion-all-sorted-completions nil))))

(fzfa-trace-verb (stream) search (paths ordinary)
  (let ((folder (file-name-as-directory (make-temp-file (fzfa-trace-live-child-folder) t))))
    ;; Without handlers, a name that ends in .gz or .gpg is only a name.
    (let ((default-directory folder) file-name-handler-alist create-lockfiles)
      (dolist (path paths)
        (fzfa-trace-grep-write path (and (member path ordinary) "text"))))
    (fzfa-trace-live-then (lambda () (fzfa-trace-live-child-await 0 1)))
    (fzfa-trace-stream--open (lambda () (let ((default-directory folder)) (fzfa-trace-grep-load) (fzfa-ugrep))) #'string<)))

(add-hook 'fzfa-trace-live-install-hook #'fzfa-trace--load-ugrep)

(provide 'fzfa-trace-live-stream)
;;; fzfa-trace-live-stream.el ends here
