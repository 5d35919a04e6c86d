;;; fzfa-trace-matcher.el --- Play the commands and the matcher -*- lexical-binding: t; -*-

;;; Commentary:

;; The verbs that move the scripted fzf-native on.  Each acts on the handle that
;; a source has now, and is skipped if the subject has given it nothing to act on.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-trace-backend)

(fzfa-trace-defstate fzfa-trace-commands nil
  "An alist of a picker's commands and their positions.")

(defun fzfa-trace-addressed (&optional name)
  "Return the handle of the source NAME, or of the first command, if that answers."
  (let* ((source (or (cdr (if name (assoc name fzfa-trace-commands) (car fzfa-trace-commands))) 0))
         (handle (alist-get source fzfa-trace-current)))
    (and handle (fzfa-trace--answers-p handle) handle)))

(defun fzfa-trace--in-flight (handle)
  "Return HANDLE if the matcher has work to do for it."
  (and handle (or (memq (fzfa-trace-handle-state handle) '(queued running)) (fzfa-trace-handle-grown handle)) handle))

(defun fzfa-trace--exit-unseen-p (handle)
  "Return non-nil if HANDLE's command has ended, and its generation is yet to rise."
  (and (fzfa-trace-handle-exit handle) (not (fzfa-trace-handle-exit-seen handle))))

(defun fzfa-trace--notice-exit (handle)
  "Raise HANDLE's generation for the end of its command."
  (cl-incf (fzfa-trace-handle-generation handle))
  (setf (fzfa-trace-handle-exit-seen handle) t)
  (fzfa-trace-record output (fzfa-trace-handle-source handle) (fzfa-trace-handle-pool handle)))

(defun fzfa-trace-matcher-progress ()
  "Complete what is in flight, and give notice of each exit.  Return t if any was."
  (let (progress)
    (pcase-dolist (`(,_ . ,handle) fzfa-trace-current)
      (when (fzfa-trace--answers-p handle)
        (when (fzfa-trace--in-flight handle)
          (fzfa-trace--catch-up handle)
          (setq progress t))
        (when (fzfa-trace--exit-unseen-p handle)
          (fzfa-trace--notice-exit handle)
          (setq progress t))))
    progress))

(fzfa-trace-verb (native picker) emit (lines &optional name)
  (fzfa-trace-unless-idle ((handle (fzfa-trace-addressed name)) ((not (fzfa-trace-handle-exit handle))))
    (cl-callf2 append (reverse lines) (fzfa-trace-handle-lines handle))
    (fzfa-trace-record output (fzfa-trace-handle-source handle) (cl-incf (fzfa-trace-handle-pool handle) (length lines)))
    (when (memq (fzfa-trace-handle-state handle) '(complete failed))
      (setf (fzfa-trace-handle-grown handle) t))))

(fzfa-trace-verb (native picker) finish (&optional how name)
  (fzfa-trace-unless-idle ((handle (fzfa-trace-addressed name))
                           ((or (fzfa-trace--in-flight handle) (fzfa-trace--exit-unseen-p handle))))
    (if (fzfa-trace--in-flight handle)
        (fzfa-trace--finish handle (not (eq how 'uncounted)))
      (fzfa-trace--notice-exit handle))))

(fzfa-trace-verb (native picker) status (state &optional name)
  (fzfa-trace-unless-idle ((handle (fzfa-trace-addressed name)) ((or (eq state 'gone) (fzfa-trace--in-flight handle))))
    (if (eq state 'gone)
        (setf (fzfa-trace-handle-gone handle) t)
      (setf (fzfa-trace-handle-state handle) state (fzfa-trace-handle-grown handle) nil))
    (unless (fzfa-trace--in-flight handle)
      (cl-incf (fzfa-trace-handle-generation handle)))
    (pcase state
      ('running)
      ('failed (fzfa-trace-record failure (fzfa-trace-handle-source handle) 'request "matcher"))
      (_ (fzfa-trace-record lost (fzfa-trace-handle-source handle) state)))))

(fzfa-trace-verb (native picker) exit (status &optional name)
  (fzfa-trace-unless-idle ((handle (fzfa-trace-addressed name)) ((not (fzfa-trace-handle-exit handle))))
    (setf (fzfa-trace-handle-exit handle) status)
    (unless (eql status 0)
      (push status fzfa-trace-causes)
      (fzfa-trace-record failure (fzfa-trace-handle-source handle) 'command (format "%s" status)))))

(fzfa-trace-verb (native picker) next-submit (how &optional name)
  (fzfa-trace-unless-idle ((handle (fzfa-trace-addressed name)))
    (setf (fzfa-trace-handle-next-submit handle) how)))

(fzfa-trace-verb (picker) favour (text)
  (setq fzfa-trace--favoured text))

(fzfa-trace-verb (poller native) downgrade ()
  (mapc #'fmakunbound '(fzf-native-async-submit fzf-native-async-status fzf-native-async-snapshot)))

(provide 'fzfa-trace-matcher)
;;; fzfa-trace-matcher.el ends here
