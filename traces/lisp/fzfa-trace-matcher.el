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
    (and handle (not (fzfa-trace-handle-stopped handle)) (not (fzfa-trace-handle-gone handle)) handle)))

(defun fzfa-trace--in-flight (handle)
  "Return HANDLE if the matcher has work to do for it."
  (and handle (or (memq (fzfa-trace-handle-state handle) '(queued running))
                  (and (eq (fzfa-trace-handle-state handle) 'complete) (fzfa-trace-handle-stale handle)))
       handle))

(defun fzfa-trace--finish (handle counted)
  "Complete HANDLE's newest request, with its counts if COUNTED."
  (let* ((matches (nreverse (fzfa-trace-matching (fzfa-trace-handle-lines handle) (fzfa-trace-handle-query handle))))
         (found (and counted (length matches)))
         (total (and counted (fzfa-trace-handle-pool handle)))
         (limit (fzfa-trace-handle-limit handle)))
    (cl-incf (fzfa-trace-handle-generation handle))
    (setf (fzfa-trace-handle-state handle) 'complete
          (fzfa-trace-handle-stale handle) nil
          (fzfa-trace-handle-result-id handle) (fzfa-trace-handle-id handle)
          (fzfa-trace-handle-matches handle) (if (and (integerp limit) (> limit 0)) (ntake limit matches) matches)
          (fzfa-trace-handle-found handle) found
          (fzfa-trace-handle-total handle) total)
    (fzfa-trace-record match (fzfa-trace-handle-source handle) (fzfa-trace-handle-matches handle) (or found 'none) (or total 'none))))

(defun fzfa-trace-matcher-progress ()
  "Complete what is in flight, and give notice of each exit.  Return t if any was."
  (let (progress)
    (pcase-dolist (`(,_ . ,handle) fzfa-trace-current)
      (unless (or (fzfa-trace-handle-stopped handle) (fzfa-trace-handle-gone handle))
        (when (fzfa-trace--in-flight handle)
          (fzfa-trace--finish handle t)
          (setq progress t))
        (when (and (fzfa-trace-handle-exit handle) (not (fzfa-trace-handle-exit-seen handle)))
          (cl-incf (fzfa-trace-handle-generation handle))
          (fzfa-trace-record output (fzfa-trace-handle-source handle) (fzfa-trace-handle-pool handle))
          (setf (fzfa-trace-handle-exit-seen handle) t progress t))))
    progress))

(fzfa-trace-verb (native picker) emit (lines &optional name)
  (fzfa-trace-unless-idle ((handle (fzfa-trace-addressed name)) ((not (fzfa-trace-handle-exit handle))))
    (cl-callf2 append (reverse lines) (fzfa-trace-handle-lines handle))
    (fzfa-trace-record output (fzfa-trace-handle-source handle) (cl-incf (fzfa-trace-handle-pool handle) (length lines)))
    (when (eq (fzfa-trace-handle-state handle) 'complete)
      (setf (fzfa-trace-handle-stale handle) t))))

(fzfa-trace-verb (native picker) finish (&optional how name)
  (fzfa-trace-unless-idle ((handle (fzfa-trace--in-flight (fzfa-trace-addressed name))))
    (fzfa-trace--finish handle (not (eq how 'uncounted)))))

(fzfa-trace-verb (native picker) status (state &optional name)
  (fzfa-trace-unless-idle ((handle (fzfa-trace-addressed name)) ((or (eq state 'gone) (fzfa-trace--in-flight handle))))
    (if (eq state 'gone)
        (setf (fzfa-trace-handle-gone handle) t)
      (setf (fzfa-trace-handle-state handle) state))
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
