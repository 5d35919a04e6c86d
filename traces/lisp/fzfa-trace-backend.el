;;; fzfa-trace-backend.el --- A scripted fzf-native -*- lexical-binding: t; -*-

;;; Commentary:

;; Stands in for the C module.  It runs no command: a trace says what each one
;; writes and when the matcher is done, and this file answers from that.  Its
;; scorer keeps the candidates that contain the query.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-trace-worker)

;; A status reads most slots, and would otherwise check the handle's type for each.
(eval-when-compile (cl-proclaim '(optimize (safety 0))))
(cl-defstruct (fzfa-trace-handle (:constructor fzfa-trace--make-handle (number source)) (:copier nil))
  "A command that never runs, the newest request made of it, and its last result."
  number source (generation 0) (pool 0) lines gone stopped exit exit-seen next-submit
  id query limit key state grown early
  result-id result-query (result-pool 0) matches (found 0) (total 0))
(eval-when-compile (cl-proclaim '(optimize (safety 1))))

(defconst fzfa-trace--bridged-options
  '(fzf-native-case-mode fzf-native-fuzzy fzf-native-async-highlight fzf-native-max-line-length
                         fzf-native-batch-highlight fzf-native-async-cache-size)
  "The options that the subject sets for the length of a call.")

(defvar fzf-native-loaded)

(defconst fzfa-trace-loaders '(fzf-native-ensure-loaded fzf-native-load-dyn fzf-native-load-own-build-dyn)
  "The functions that load the module.  Only the chooser model waits for one.")

(defconst fzfa-trace--direct-options
  '((fzf-native-filter-only-length) (fzf-native-filter-only-logic . or) (fzf-native-highlight-fn . plain))
  "The options that a user sets directly, with their defaults.")

(fzfa-trace-defstate fzfa-trace--handles nil
  "Every handle of this trace, newest first.")

(fzfa-trace-defstate fzfa-trace-current nil
  "An alist of each source's position and the handle that it was last given.")

(fzfa-trace-defstate fzfa-trace-spawner 0
  "The position of the source that spawns, or an alist of that for each command.")

(fzfa-trace-defstate fzfa-trace-restarts 0
  "How many spawns, restarts and stops have begun.")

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
  "Return the handle with NUMBER."
  (nth (- (length fzfa-trace--handles) number) fzfa-trace--handles))

(defun fzfa-trace--option (name)
  "Return the option NAME as a trace spells it."
  (fzfa-trace-atom (or (symbol-value name) 'none)))

(defun fzfa-trace--fuzzy ()
  "Return the option for fuzzy matching as a trace spells it."
  (pcase (fzfa-trace--option 'fzf-native-fuzzy) ('t 'true) ('none 'false) (other other)))

(defun fzfa-trace--note-options ()
  "Keep the options as this call sees them, for a trace that pins them."
  (when fzfa-trace-pins
    (setq fzfa-trace-bridged
          (list :case (fzfa-trace--option 'fzf-native-case-mode) :fuzzy (fzfa-trace--fuzzy)
                :highlight (fzfa-trace--option 'fzf-native-async-highlight)
                :line-length (fzfa-trace--option 'fzf-native-max-line-length)))))

(defun fzfa-trace--finish (handle counted)
  "Give HANDLE's newest request a final result, with its counts if COUNTED."
  (let* ((matches (nreverse (fzfa-trace-matching (fzfa-trace-handle-lines handle) (fzfa-trace-handle-query handle))))
         (found (and counted (length matches)))
         (total (and counted (fzfa-trace-handle-pool handle)))
         (limit (fzfa-trace-handle-limit handle)))
    (cl-incf (fzfa-trace-handle-generation handle))
    (setf (fzfa-trace-handle-state handle) 'complete
          (fzfa-trace-handle-grown handle) nil
          (fzfa-trace-handle-early handle) nil
          (fzfa-trace-handle-result-id handle) (fzfa-trace-handle-id handle)
          (fzfa-trace-handle-result-query handle) (fzfa-trace-handle-query handle)
          (fzfa-trace-handle-result-pool handle) (fzfa-trace-handle-pool handle)
          (fzfa-trace-handle-matches handle) (if (and (integerp limit) (> limit 0)) (ntake limit matches) matches)
          (fzfa-trace-handle-found handle) found
          (fzfa-trace-handle-total handle) total)
    (fzfa-trace-record match (fzfa-trace-handle-source handle) (fzfa-trace-handle-matches handle) (or found 'none) (or total 'none))))

(defun fzfa-trace--catch-up (handle)
  "Finish HANDLE's newest request.  Before any output, its result is not final."
  (fzfa-trace--finish handle t)
  (setf (fzfa-trace-handle-early handle) (zerop (fzfa-trace-handle-pool handle))))

(defun fzfa-trace-escaped ()
  "Return the bridged options whose own value has been changed."
  ;; The first test is quick, and the last is needed only under a binding.
  (and (remq 'unbridged (mapcar #'default-value fzfa-trace--bridged-options))
       (cl-loop for name in fzfa-trace--bridged-options
                unless (or (eq (default-value name) 'unbridged) (eq (default-toplevel-value name) 'unbridged)) collect name)))

;;;; What the subject calls

(defun fzfa-trace--start (command &optional _directory)
  "Return a new handle for COMMAND."
  (fzfa-trace--note-options)
  (let ((restarts (cl-incf fzfa-trace-restarts)))
    (fzfa-trace-seam 'spawn)
    (setq fzfa-trace-spawned (fzfa-trace-atom command))
    (fzfa-trace-new-handle (if (listp fzfa-trace-spawner) (alist-get command fzfa-trace-spawner 0 nil #'equal) fzfa-trace-spawner)
                           (/= restarts fzfa-trace-restarts))))

(defun fzfa-trace-new-handle (source &optional overtaken)
  "Return a new handle for the SOURCE at a position.  It may have been OVERTAKEN."
  (let* ((number (1+ (length fzfa-trace--handles)))
         (handle (fzfa-trace--make-handle number source)))
    (fzfa-trace-record spawn source number fzfa-trace-spawned (if overtaken 'true 'false)
                       (fzfa-trace--option 'fzf-native-max-line-length))
    (setq fzfa-trace-running (append fzfa-trace-running (list number)))
    (unless overtaken
      (setf (alist-get source fzfa-trace-current) handle))
    (car (push handle fzfa-trace--handles))))

(defun fzfa-trace--stop (handle)
  "Stop HANDLE."
  (unless (fzfa-trace-handle-stopped handle)
    (setf (fzfa-trace-handle-stopped handle) t)
    (fzfa-trace-record kill (fzfa-trace-handle-source handle) (fzfa-trace-handle-number handle))
    (setq fzfa-trace-running (remq (fzfa-trace-handle-number handle) fzfa-trace-running)))
  nil)

(defun fzfa-trace--submit (handle query &optional limit)
  "Return the id of a new request to HANDLE for QUERY and LIMIT, or refuse it."
  (when (fzfa-trace-handle-stopped handle)
    (error "The handle has been stopped"))
  (fzfa-trace--note-options)
  (let ((source (fzfa-trace-handle-source handle)) (number (fzfa-trace-handle-number handle))
        (key (list (fzfa-trace-atom query) (fzfa-trace-atom (or limit 'none))
                   (fzfa-trace--option 'fzf-native-case-mode) (fzfa-trace--fuzzy)
                   (fzfa-trace--option 'fzf-native-filter-only-length) (fzfa-trace--option 'fzf-native-filter-only-logic))))
    (setq fzfa-trace-submits (1+ fzfa-trace-submits)
          fzfa-trace-submitted (list :handle number :query (car key) :limit (cadr key)))
    (condition-case nil
        (fzfa-trace-seam 'submit)
      (fzfa-trace-injected (fzfa-trace-record failure source 'request "injected")
                           (signal 'fzfa-trace-injected nil)))
    (let* ((prepared (cl-shiftf (fzfa-trace-handle-next-submit handle) nil))
           (same (and (equal key (fzfa-trace-handle-key handle)) (memq (fzfa-trace-handle-state handle) '(queued running complete))))
           (last (or (fzfa-trace-handle-id handle) 0))
           (id (cond ((memq prepared '(refuse zero)) 0) ((or same (eq prepared 'reuse)) (max 1 last)) (t (1+ last)))))
      (fzfa-trace-record submit source number id key)
      (cond ((eq prepared 'refuse)
             (fzfa-trace-record failure source 'request "")
             (error "The request was refused"))
            ((eq prepared 'zero) (fzfa-trace-record lost source 'zero))
            ((or (not same) (eq prepared 'reuse))
             (when (eql id last)
               (setf (fzfa-trace-handle-result-id handle) nil))
             (setf (fzfa-trace-handle-state handle) 'queued
                   (fzfa-trace-handle-grown handle) nil
                   (fzfa-trace-handle-total handle) (fzfa-trace-handle-pool handle)
                   (fzfa-trace-handle-key handle) key
                   (fzfa-trace-handle-query handle) (substring-no-properties query)
                   (fzfa-trace-handle-limit handle) limit
                   (fzfa-trace-handle-id handle) id)
             (when (eq prepared 'cached)
               (fzfa-trace--catch-up handle))))
      id)))

(defsubst fzfa-trace--answers-p (handle)
  "Return non-nil if HANDLE can still be asked."
  (cl-check-type handle fzfa-trace-handle)
  (not (or (fzfa-trace-handle-gone handle) (fzfa-trace-handle-stopped handle))))

(defun fzfa-trace--describe-request (handle id)
  "Return the status of request ID to HANDLE, or of its newest."
  (when (fzfa-trace--answers-p handle)
    (let* ((newest (or (fzfa-trace-handle-id handle) 0))
           (result (or (fzfa-trace-handle-result-id handle) 0))
           (id (if (memq id '(nil 0)) newest id))
           (state (cond ((= id newest) (or (fzfa-trace-handle-state handle) 'idle))
                        ((= id result) 'complete)
                        ((< id newest) 'superseded)
                        (t 'unknown)))
           (exit (fzfa-trace-handle-exit handle))
           (failure (cond ((stringp exit) (concat "<<" exit ">>"))
                          ((and exit (> exit 0)) (format "status <<%d>>" exit)))))
      (list :state state
            :stale (cond ((eq state 'idle) (or (> id 0) (and (not exit) (zerop (fzfa-trace-handle-pool handle)))))
                         ((eq state 'complete)
                          (or (fzfa-trace-handle-grown handle) (and (fzfa-trace-handle-early handle) (not exit))))
                         (t t))
            :snapshot-generation (fzfa-trace-handle-generation handle)
            :pool-generation (fzfa-trace-handle-pool handle)
            :producer-error failure :producer-exit-status (and (integerp exit) exit)
            :filtered (fzfa-trace-handle-found handle) :total (fzfa-trace-handle-total handle)
            :error (and (eq state 'failed) "<<matcher>>")
            :request-id id :latest-request-id newest :result-request-id result
            :result-pool-generation (fzfa-trace-handle-result-pool handle)
            :reader-done (and exit t) :producer-state (cond (failure 'failed) (exit 'complete) (t 'running))
            :query (fzfa-trace-handle-result-query handle)))))

(defun fzfa-trace--generation (handle)
  "Return a number that rises with each line and each result of HANDLE."
  (and (fzfa-trace--answers-p handle) (+ (fzfa-trace-handle-pool handle) (fzfa-trace-handle-generation handle))))

(defsubst fzfa-trace--answer (seam answer)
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
    (when (and status (not (plist-get status :stale)))
      (fzfa-trace-record snapshot (fzfa-trace-handle-source handle) (fzfa-trace-handle-number handle)
                         (list (fzfa-trace--option 'fzf-native-async-highlight) (fzfa-trace--option 'fzf-native-highlight-fn))))
    (fzfa-trace--answer
     'snapshot (and status `(:candidates ,(mapcar #'copy-sequence (fzfa-trace-handle-matches handle)) ,@status)))))

(defun fzfa-trace-matching (candidates query)
  "Return those of CANDIDATES that contain QUERY, in their order."
  (let (matches)
    (dolist (candidate candidates (nreverse matches))
      (when (string-search query candidate)
        (push candidate matches)))))

(defun fzfa-trace--record-scoring ()
  "Record a call of the scorer."
  (fzfa-trace-record score (fzfa-trace--option 'fzf-native-case-mode) (fzfa-trace--fuzzy)))

(defun fzfa-trace--score-all (candidates query &optional _slab)
  "Score CANDIDATES for QUERY."
  (fzfa-trace--note-options)
  (fzfa-trace--record-scoring)
  (fzfa-trace-matching candidates query))

(defun fzfa-trace--score-line (line &rest _)
  "Return a list of LINE's score."
  (fzfa-trace--record-scoring)
  (list (if (and fzfa-trace--favoured (string-search fzfa-trace--favoured line)) 1 0)))

(defun fzfa-trace-backend-connect ()
  "Define the functions for requests, which the verb downgrade takes away."
  (unless (fboundp 'fzf-native-async-submit)
    (fset 'fzf-native-async-submit #'fzfa-trace--submit)
    (fset 'fzf-native-async-status #'fzfa-trace--status)
    (fset 'fzf-native-async-snapshot #'fzfa-trace--snapshot)))

(defun fzfa-trace--clear-handles ()
  "Record each handle that still runs as a leak."
  (fzfa-trace-backend-connect)
  (dolist (number fzfa-trace-running)
    (fzfa-trace-leak "handle" number)))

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
  (fset 'fzf-native-score #'fzfa-trace--score-line)
  (fset 'fzf-native-async-generation #'fzfa-trace--generation)
  (fset 'fzf-native-session-abi-version (lambda () 1))
  ;; A trace sees no faces, so these add none.
  (fset 'fzf-native-highlight-all (lambda (candidates _query) candidates))
  (fset 'fzf-native-highlight-one (lambda (candidate _query) (copy-sequence candidate)))
  (eval '(defvar fzf-native-loaded nil) t)
  (dolist (name fzfa-trace-loaders)
    (fset name (lambda () (setq fzf-native-loaded t))))
  (add-hook 'fzfa-trace-leak-hook #'fzfa-trace--clear-handles)
  (provide 'fzf-native))

(provide 'fzfa-trace-backend)
;;; fzfa-trace-backend.el ends here
