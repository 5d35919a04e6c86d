;;; fzfa-trace-backend.el --- A scripted fzf-native -*- lexical-binding: t; -*-

;;; Commentary:

;; Stands in for the C module.  It runs no command and does no matching of its
;; own for a handle: a trace sets each handle's state, and this file answers
;; from that.  Its list scorer keeps the candidates that contain the query.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-trace-clock)

(cl-defstruct (fzfa-trace-handle (:constructor fzfa-trace--make-handle (number)) (:copier nil))
  "A command that never runs, and the newest request made of it."
  number (generation 0) (pool 0) gone exit next-submit
  id state stale matches found total)

(defconst fzfa-trace--bridged-options
  '(fzf-native-case-mode fzf-native-fuzzy fzf-native-async-highlight fzf-native-max-line-length
                         fzf-native-batch-highlight fzf-native-async-cache-size)
  "The options that the subject sets for the length of a call.")

(defconst fzfa-trace--direct-options
  '((fzf-native-filter-only-length) (fzf-native-filter-only-logic . or) (fzf-native-highlight-fn . plain))
  "The options that a user sets directly, with their defaults.")

(fzfa-trace-defstate fzfa-trace--handles nil
  "Every handle of this trace, newest first.")

(fzfa-trace-defstate fzfa-trace-running nil
  "The numbers of the handles that have not been stopped.")

(fzfa-trace-defstate fzfa-trace-spawned 'none
  "The command that was spawned last.")

(fzfa-trace-defstate fzfa-trace-submits 0
  "How many requests have been submitted.")

(fzfa-trace-defstate fzfa-trace-submitted 'none
  "The arguments of the last submit.")

(fzfa-trace-defstate fzfa-trace-materialized 0
  "How many snapshots have been taken.")

(fzfa-trace-defstate fzfa-trace-bridged 'none
  "The options that the last call saw.")

(fzfa-trace-defstate fzfa-trace--favoured nil
  "The text that gives a command's line a better score, or nil.")

(defun fzfa-trace-handle (number)
  "Return the handle with NUMBER, or a spare one if the subject never spawned it."
  (or (seq-find (lambda (handle) (= (fzfa-trace-handle-number handle) number)) fzfa-trace--handles)
      (fzfa-trace--make-handle number)))

(defun fzfa-trace--note-options ()
  "Record the options as this call sees them."
  (let ((option (lambda (name) (fzfa-trace-atom (or (symbol-value name) 'none)))))
    (setq fzfa-trace-bridged
          (list :case (funcall option 'fzf-native-case-mode)
                :fuzzy (pcase (funcall option 'fzf-native-fuzzy) ('t 'true) ('none 'false) (other other))
                :highlight (funcall option 'fzf-native-async-highlight)
                :line-length (funcall option 'fzf-native-max-line-length)))))

(defun fzfa-trace-escaped ()
  "Return the bridged options whose own value has been changed."
  (seq-remove (lambda (name) (eq (default-toplevel-value name) 'unbridged)) fzfa-trace--bridged-options))

(defun fzfa-trace--start (command &optional _directory)
  "Return a new handle for COMMAND."
  (fzfa-trace--note-options)
  (fzfa-trace-seam 'spawn)
  (setq fzfa-trace-spawned (fzfa-trace-atom command))
  (fzfa-trace-new-handle))

(defun fzfa-trace-new-handle ()
  "Return a new handle, which is running."
  (let ((number (1+ (length fzfa-trace--handles))))
    (setq fzfa-trace-running (append fzfa-trace-running (list number)))
    (car (push (fzfa-trace--make-handle number) fzfa-trace--handles))))

(defun fzfa-trace--stop (handle)
  "Stop HANDLE."
  (setq fzfa-trace-running (remq (fzfa-trace-handle-number handle) fzfa-trace-running))
  nil)

(defun fzfa-trace--submit (handle query &optional limit)
  "Return the id of a new request to HANDLE for QUERY and LIMIT, or refuse it."
  (fzfa-trace--note-options)
  (setq fzfa-trace-submits (1+ fzfa-trace-submits)
        fzfa-trace-submitted (list :handle (fzfa-trace-handle-number handle) :query (fzfa-trace-atom query)
                                   :limit (fzfa-trace-atom (or limit 'none))))
  (fzfa-trace-seam 'submit)
  (pcase (cl-shiftf (fzfa-trace-handle-next-submit handle) nil)
    ('refuse nil)
    ('zero 0)
    (reuse (setf (fzfa-trace-handle-state handle) 'queued
                 (fzfa-trace-handle-stale handle) nil
                 (fzfa-trace-handle-id handle) (+ (or (fzfa-trace-handle-id handle) 0) (if reuse 0 1))))))

(defun fzfa-trace--describe-request (handle id)
  "Return the status of request ID to HANDLE, or of its newest."
  (unless (fzfa-trace-handle-gone handle)
    (let ((state (if (and id (not (eql id (fzfa-trace-handle-id handle))))
                     'superseded
                   (or (fzfa-trace-handle-state handle) 'idle)))
          (exit (fzfa-trace-handle-exit handle)))
      (list :state state :stale (fzfa-trace-handle-stale handle)
            :request-id (or id (fzfa-trace-handle-id handle))
            :snapshot-generation (fzfa-trace-handle-generation handle)
            :pool-generation (fzfa-trace-handle-pool handle)
            :filtered (fzfa-trace-handle-found handle) :total (fzfa-trace-handle-total handle)
            :error (and (eq state 'failed) "<<matcher>>")
            :producer-error (and (stringp exit) (concat "<<" exit ">>"))
            :producer-exit-status (and (integerp exit) exit)))))

(defun fzfa-trace--answer (seam answer)
  "Return ANSWER from a call to SEAM, unless input arrives meanwhile."
  (fzfa-trace-seam seam)
  (when (and fzfa-trace-input-pending throw-on-input)
    (throw throw-on-input t))
  answer)

(defun fzfa-trace--status (handle &optional id)
  "Return the status of request ID to HANDLE."
  (fzfa-trace--answer 'status (fzfa-trace--describe-request handle id)))

(defun fzfa-trace--snapshot (handle &optional id)
  "Return the status of request ID to HANDLE, with fresh copies of its matches."
  (fzfa-trace--note-options)
  (setq fzfa-trace-materialized (1+ fzfa-trace-materialized))
  (let ((status (fzfa-trace--describe-request handle id)))
    (fzfa-trace--answer
     'snapshot (and status `(:candidates ,(mapcar #'copy-sequence (fzfa-trace-handle-matches handle)) ,@status)))))

(defun fzfa-trace--score-all (candidates query &optional _slab)
  "Return those of CANDIDATES that contain QUERY, in their order."
  (fzfa-trace--note-options)
  (let (matches)
    (dolist (candidate candidates (nreverse matches))
      (when (string-search query candidate)
        (push candidate matches)))))

(defun fzfa-trace-backend-connect ()
  "Define the functions for requests, which the verb downgrade takes away."
  (fset 'fzf-native-async-submit #'fzfa-trace--submit)
  (fset 'fzf-native-async-status #'fzfa-trace--status)
  (fset 'fzf-native-async-snapshot #'fzfa-trace--snapshot))

(defun fzfa-trace-backend-install ()
  "Provide the feature `fzf-native'."
  (dolist (name fzfa-trace--bridged-options)
    (eval `(defvar ,name 'unbridged) t))
  (pcase-dolist (`(,name . ,value) fzfa-trace--direct-options)
    (eval `(defvar ,name ',value) t))
  (fset 'fzf-native-async-start #'fzfa-trace--start)
  (fset 'fzf-native-async-stop #'fzfa-trace--stop)
  (fzfa-trace-backend-connect)
  (fset 'fzf-native-score-all #'fzfa-trace--score-all)
  (fset 'fzf-native-score (lambda (line &rest _)
                            (list (if (and fzfa-trace--favoured (string-search fzfa-trace--favoured line)) 1 0))))
  (provide 'fzf-native))

(fzfa-trace-verb (native picker) emit (number pool)
  (let ((handle (fzfa-trace-handle number)))
    (setf (fzfa-trace-handle-pool handle) pool)
    (when (eq (fzfa-trace-handle-state handle) 'complete)
      (setf (fzfa-trace-handle-stale handle) t))))

(fzfa-trace-verb (native picker) finish (number matches found)
  (let ((handle (fzfa-trace-handle number)))
    (cl-incf (fzfa-trace-handle-generation handle))
    (setf (fzfa-trace-handle-state handle) 'complete
          (fzfa-trace-handle-stale handle) nil
          (fzfa-trace-handle-matches handle) matches
          (fzfa-trace-handle-found handle) (and (integerp found) found)
          (fzfa-trace-handle-total handle) (and (integerp found) (fzfa-trace-handle-pool handle)))))

(fzfa-trace-verb (native picker) status (number state generation)
  (let ((handle (fzfa-trace-handle number)))
    (setf (fzfa-trace-handle-generation handle) generation)
    (if (eq state 'gone)
        (setf (fzfa-trace-handle-gone handle) t)
      (setf (fzfa-trace-handle-state handle) state))))

(fzfa-trace-verb (native picker) exit (number status)
  (setf (fzfa-trace-handle-exit (fzfa-trace-handle number)) status))

(fzfa-trace-verb (native picker) next-submit (number how)
  (setf (fzfa-trace-handle-next-submit (fzfa-trace-handle number)) how))

(fzfa-trace-verb (picker) favour (text)
  (setq fzfa-trace--favoured text))

(fzfa-trace-verb (poller native) downgrade ()
  (mapc #'fmakunbound '(fzf-native-async-submit fzf-native-async-status fzf-native-async-snapshot)))

(fzfa-trace-verb (poller) advance (number)
  (cl-incf (fzfa-trace-handle-generation (fzfa-trace-handle number))))

(fzfa-trace-verb (poller) lose (number)
  (setf (fzfa-trace-handle-gone (fzfa-trace-handle number)) t))

(provide 'fzfa-trace-backend)
;;; fzfa-trace-backend.el ends here
