;;; fzfa-trace-minibuffer.el --- A scripted minibuffer and echo area -*- lexical-binding: t; -*-

;;; Commentary:

;; Batch Emacs has no minibuffer to enter, so ordinary buffers in the selected
;; window play that part.  Messages are recorded instead of shown.

;;; Code:

(require 'fzfa-trace-step)

(defvar fzfa-trace--buffers nil
  "An alist of the roles owner, nested, worker and other, and their buffers.")

(fzfa-trace-defstate fzfa-trace--minibuffers nil
  "The open minibuffers, innermost first.")

(defvar fzfa-trace-markers nil
  "The buffer-local variables with which the subject marks a minibuffer as its own.")

(fzfa-trace-defstate fzfa-trace--window nil
  "The window of the open minibuffers.")

(fzfa-trace-defstate fzfa-trace-causes nil
  "The exit statuses and texts with which something has failed.")

(fzfa-trace-defstate fzfa-trace-other-frame nil
  "Non-nil while the active minibuffer is in a window of its own.")

(fzfa-trace-defstate fzfa-trace-events nil
  "What `print' has done since the last frame, newest first.")

(fzfa-trace-defstate fzfa-trace-reports nil
  "The causes that other messages have named since the last frame.")

(fzfa-trace-defstate fzfa-trace--markers nil
  "The ownership markers that were still set when their minibuffer closed.")

(fzfa-trace-defstate fzfa-trace-reporting nil
  "Non-nil in a model whose subject reports failures.
In the others, a message that the trace has not asked for is stray output.")

(defsubst fzfa-trace-buffer (role)
  "Return the buffer that plays ROLE."
  (cdr (assq role fzfa-trace--buffers)))

(defun fzfa-trace-role ()
  "Return the role of the current buffer."
  (or (car (rassq (current-buffer) fzfa-trace--buffers)) 'other))

(defun fzfa-trace-open-minibuffer ()
  "Open a minibuffer and return its buffer."
  (let ((buffer (fzfa-trace-buffer (if fzfa-trace--minibuffers 'nested 'owner))))
    (unless fzfa-trace--minibuffers
      (setq fzfa-trace--window (selected-window)))
    (push buffer fzfa-trace--minibuffers)
    (set-window-buffer fzfa-trace--window buffer t)
    buffer))

(defun fzfa-trace-note-markers ()
  "Record the ownership markers that are set in this closing minibuffer."
  (dolist (marker fzfa-trace-markers)
    (when (and (boundp marker) (symbol-value marker))
      (push marker fzfa-trace--markers))))

(defun fzfa-trace-close-minibuffer ()
  "Close the innermost minibuffer, as Emacs does."
  (with-current-buffer (car fzfa-trace--minibuffers)
    (unwind-protect
        (run-hooks 'minibuffer-exit-hook)
      (fzfa-trace-note-markers)
      (kill-all-local-variables)
      (pop fzfa-trace--minibuffers)
      (set-window-buffer fzfa-trace--window (or (car fzfa-trace--minibuffers) (fzfa-trace-buffer 'other)) t))))

(defun fzfa-trace-cause (text)
  "Return the scripted cause or the exit status that TEXT quotes, or \"\"."
  (cond ((not (stringp text)) (fzfa-trace-atom text))
        ((string-match "<<\\(\\(?:.\\|\n\\)*\\)>>" text) (match-string-no-properties 1 text))
        ((seq-find (lambda (number) (memq (string-to-number number) fzfa-trace-causes)) (split-string text "[^0-9]+" t)))
        (t "")))

(defun fzfa-trace--message (format-string &rest arguments)
  "Record the message that FORMAT-STRING makes of ARGUMENTS."
  (when format-string
    (let ((text (apply #'format-message format-string arguments)))
      (when (and fzfa-trace-reporting (not fzfa-trace-printing) (or message-log-max (not inhibit-message)))
        (fzfa-trace-record report (fzfa-trace-cause text)))
      (fzfa-trace-seam 'message)
      (cond
       (fzfa-trace-printing
        (push (list :kind (if message-log-max 'log 'unlogged) :text (substring-no-properties text)
                    :echo (if inhibit-message 'false 'true) :buffer (fzfa-trace-role))
              fzfa-trace-events))
       (fzfa-trace-reporting
        (setq fzfa-trace-reports (sort (cons (fzfa-trace-cause text) fzfa-trace-reports) #'string-greaterp)))
       ;; A subject may well say that a call has failed.
       ((not fzfa-trace--injected) (princ text)))
      text)))

(defun fzfa-trace-told ()
  "Return how the messages in `fzfa-trace-events' have reached the user."
  (let (told)
    (dolist (event fzfa-trace-events (or told 'none))
      (dolist (how (if (eq (plist-get event :kind) 'inline)
                       (if (eq (plist-get event :buffer) 'owner) '(:cued) '(:miscued))
                     (append (and (eq (plist-get event :kind) 'log) '(:logged))
                             (and (eq (plist-get event :echo) 'true) '(:echoed)))))
        (setq told (plist-put told how (cons (plist-get event :text) (plist-get told how))))))))

(defun fzfa-trace--minibuffer-message (text &rest arguments)
  "Record the inline cue that TEXT makes of ARGUMENTS."
  (when fzfa-trace-printing
    (push (list :kind 'inline :text (substring-no-properties (if arguments (apply #'format-message text arguments) text))
                :buffer (fzfa-trace-role))
          fzfa-trace-events)))

(defun fzfa-trace-make-buffers ()
  "Make a buffer for each role."
  (setq fzfa-trace--buffers (mapcar (lambda (role) (cons role (get-buffer-create (format " *fzfa-trace %s*" role))))
                                    '(owner nested worker other))))

(defun fzfa-trace-minibuffer-install ()
  "Replace Emacs's minibuffer and echo area."
  (fzfa-trace-make-buffers)
  (setq-default minibuffer-setup-hook nil minibuffer-exit-hook nil)
  (set-window-buffer nil (set-buffer (fzfa-trace-buffer 'other)))
  (fset 'message #'fzfa-trace--message)
  (fset 'minibuffer-message #'fzfa-trace--minibuffer-message)
  (fzfa-trace-replace active-minibuffer-window ()
    (cond (fzfa-trace-other-frame (minibuffer-window))
          (fzfa-trace--minibuffers fzfa-trace--window)))
  (fzfa-trace-replace minibuffer-depth () (length fzfa-trace--minibuffers))
  (fzfa-trace-replace minibufferp (&optional buffer _live)
    (and (memq (get-buffer (or buffer (current-buffer))) fzfa-trace--minibuffers) t)))

(provide 'fzfa-trace-minibuffer)
;;; fzfa-trace-minibuffer.el ends here
