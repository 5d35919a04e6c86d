;;; fzfa.el --- A stand-in that keeps fzfa's contracts -*- lexical-binding: t; -*-

;; Version: stand-in
;; Package-Requires: ((emacs "29.1"))

;;; Commentary:

;; This is not fzfa, and has none of its code.  It is a small picker that
;; answers at the same seams, so that fzfa-trace has a subject to be tested on.
;;
;; One rule runs through it.  Any call out (to a producer, the matcher, the
;; frontend or `message') may let a timer restart or stop the source, so after
;; each one the caller checks that the work is still its own.
;;
;; Defects wrap the functions here, so none of them is inlined.  Only this file
;; is compiled and mutated, so it has all that a lookup runs.  The files that it
;; requires have what a user does with a picker.

;;; Code:

(require 'cl-lib)
(require 'seq)
(require 'fzfa-choice)
(require 'fzfa-entry)
(require 'fzfa-line)
(require 'fzfa-narrow)
(require 'fzfa-preview)
(require 'fzfa-rows)
(require 'fzfa-state)

(declare-function fzf-native-async-start "ext:fzf-native")
(declare-function fzf-native-async-stop "ext:fzf-native")
(declare-function fzf-native-async-submit "ext:fzf-native")
(declare-function fzf-native-async-status "ext:fzf-native")
(declare-function fzf-native-async-snapshot "ext:fzf-native")
(declare-function fzf-native-score "ext:fzf-native")
(declare-function fzf-native-score-all "ext:fzf-native")
(declare-function fzfa-helm--read "ext:fzfa-helm")
(declare-function icomplete-exhibit "icomplete")
(declare-function ivy--exhibit "ext:ivy")
(declare-function ivy--insert-prompt "ext:ivy")
(declare-function ivy--set-candidates "ext:ivy")
(declare-function ivy-state-dynamic-collection "ext:ivy")
(declare-function vertico--exhibit "ext:vertico")

(defvar fzf-native-async-highlight)
(defvar fzf-native-case-mode)
(defvar fzf-native-fuzzy)
(defvar fzf-native-max-line-length)
(defvar ivy--actions-list)
(defvar ivy-completing-read-dynamic-collection)
(defvar ivy-count-format)
(defvar ivy-last)
(defvar ivy-text)

;;;; Options

(defvar fzfa-max-candidates 1000
  "The most matches to take from a command, or nil for all.")

(defvar fzfa-case-mode 'smart
  "How letter case is matched: `smart', `ignore' or `respect'.")

(defvar fzfa-fuzzy t
  "Non-nil to match fuzzily.")

(defvar fzfa-highlight 200
  "How many of a command's matches to highlight, or nil for none.")

(defvar fzfa-max-line-length 256
  "The longest line to take from a command, or nil for no limit.")

(defvar fzfa-prompt-function #'ignore
  "A function that returns the text to show as the prompt, or nil.
It gets the plist of `fzfa--prompt-data'.")

(defvar fzfa-poll-interval 0.05
  "The seconds between two looks for new results.")

(defvar fzfa-input-throttle 0.2
  "The least seconds between two publications, once candidates are on show.")

(defvar fzfa-shell-command-debounce 0.2
  "The seconds that an edited command line must rest before it is run.")

(defvar fzfa-shell-command-throttle 0.5
  "The least seconds between two restarts of an edited command.")

(defun fzfa--bridge-defcustoms (function &rest arguments)
  "Call FUNCTION with ARGUMENTS while fzf-native sees the options above."
  (require 'fzf-native)
  (let ((fzf-native-case-mode fzfa-case-mode)
        (fzf-native-fuzzy fzfa-fuzzy)
        (fzf-native-async-highlight fzfa-highlight)
        (fzf-native-max-line-length fzfa-max-line-length))
    (apply function arguments)))

(defun fzfa--max-columns-flag (tool)
  "Return the flag that cuts TOOL's lines at `fzfa-max-line-length', or \"\"."
  (if (and (integerp fzfa-max-line-length) (> fzfa-max-line-length 0))
      (pcase-exhaustive tool
        ('ugrep (format "--width=%d" fzfa-max-line-length)))
    ""))

;;;; Messages

(defun fzfa--minibuffer-owner-p (&optional session)
  "Return non-nil if SESSION, or by default any picker, owns the minibuffer."
  (when-let* ((window (active-minibuffer-window))
              (owner (buffer-local-value 'fzfa--minibuffer-session (window-buffer window))))
    (or (null session) (eq owner session))))

(defun fzfa--print (format-string &rest arguments)
  "Log and show what FORMAT-STRING makes of ARGUMENTS, hiding no prompt."
  (let ((text (apply #'format format-string arguments)))
    (if (fzfa--minibuffer-owner-p)
        (let ((owner (window-buffer (active-minibuffer-window))))
          (let ((inhibit-message t))
            (message "%s" text))
          (with-current-buffer owner
            (minibuffer-message "%s" text)))
      (message "%s" text))))

;;;; Sources

(cl-defun fzfa-make-source (&key spec (candidates (plist-get spec :candidates))
                                 (command (plist-get spec :command))
                                 (directory (plist-get spec :directory)) (name (plist-get spec :name))
                                 (history (plist-get spec :history)) (display (plist-get spec :display)))
  "Return a source of CANDIDATES or of COMMAND's lines, not yet started.
These, DIRECTORY, NAME, HISTORY and DISPLAY default to their keys in the
plist SPEC.  CANDIDATES is a list, a
function that returns one, or a producer: a function of an input and a callback."
  (fzfa-source--create :spec spec :candidates candidates :command command :name name :history history
                       :directory (or directory default-directory) :line (or command "") :display-state display))

(defun fzfa--candidates-kind (candidates)
  "Return `list', `zero' or `producer' for CANDIDATES, without calling it."
  (cond ((not (functionp candidates)) 'list)
        ((eql (car (func-arity candidates)) 0) 'zero)
        (t 'producer)))

(defun fzfa--source-ask (source input publish)
  "Ask SOURCE's Lisp for INPUT, revoking every earlier request.
PUBLISH gets a copy of each answer that is still current, and its token."
  (let* ((token (cl-incf (fzfa-source-prod-token source)))
         (candidates (fzfa-source-candidates source))
         (callback (lambda (answer)
                     (when (= token (fzfa-source-prod-token source))
                       (funcall publish (copy-sequence answer) token)))))
    (pcase (fzfa--candidates-kind candidates)
      ('list (funcall callback candidates))
      ('zero (funcall callback (funcall candidates)))
      ('producer (funcall candidates input callback)))))

(defun fzfa--source-publish (source candidates)
  "Make CANDIDATES the snapshot of SOURCE."
  (setf (fzfa-source-snapshot source) candidates
        (fzfa-source-total source) (length candidates)))

(defun fzfa--source-keep (source matches count)
  "Keep MATCHES, the first of COUNT, as what SOURCE has to show."
  (setf (fzfa-source-last-result source) matches
        (fzfa-source-filtered source) count))

(defun fzfa--source-fetch (source query &optional refresh on-deliver)
  "Ask SOURCE for QUERY and return t, unless the last fetch did.
ON-DELIVER turns each answer into the list to publish.  An answer that
comes after the producer has returned queues a call to REFRESH."
  (unless (equal query (fzfa-source-prod-input source))
    (setf (fzfa-source-prod-input source) query)
    (let (returned)
      (fzfa--source-ask
       source query
       (lambda (answer token)
         (fzfa--source-publish source (funcall (or on-deliver #'identity) answer))
         (when (and returned refresh)
           (run-with-idle-timer 0 nil (lambda ()
                                        (when (= token (fzfa-source-prod-token source))
                                          (funcall refresh)))))))
      (setq returned t))))

(defun fzfa--source-spawn (source command)
  "Run COMMAND for SOURCE, unless a restart or a stop overtakes that."
  (setf (fzfa-source-current-cmd source) command)
  (unless (member command '(nil ""))
    (let* ((epoch (fzfa-source-request-epoch source))
           (handle (fzfa--bridge-defcustoms #'fzf-native-async-start command (fzfa-source-directory source))))
      (if (= epoch (fzfa-source-request-epoch source))
          (setf (fzfa-source-handle source) handle)
        (fzf-native-async-stop handle)))))

(defun fzfa--source-release (source)
  "Start a new epoch for SOURCE, with no request and no handle."
  (cl-incf (fzfa-source-request-epoch source))
  (fzfa--source-clear-request source)
  (when-let* ((handle (fzfa-source-handle source)))
    (setf (fzfa-source-handle source) nil
          (fzfa-source-reported-handle source) nil)
    (fzf-native-async-stop handle)))

(defun fzfa-source--restart (source command refresh)
  "Start SOURCE again with COMMAND, and call REFRESH when that shows."
  (fzfa--source-release source)
  (setf (fzfa-source-restarted-at source) (float-time))
  (cond
   ((fzfa-source-command source)
    (setf (fzfa-source-last-gen source) -1
          (fzfa-source-filtered source) 0
          (fzfa-source-total source) 0)
    (fzfa--source-spawn source command)
    (funcall refresh))
   (t
    (setf (fzfa-source-current-cmd source) command)
    (fzfa--source-ask source command
                      (lambda (answer _token)
                        (fzfa--source-publish source answer)
                        (fzfa--source-keep source answer (length answer))
                        (funcall refresh))))))

(defun fzfa--cancel (timer)
  "Cancel TIMER, which may be nil."
  (when timer
    (cancel-timer timer)))

(defun fzfa--time-left (period since)
  "Return what remains of PERIOD seconds from the time SINCE, which may be nil."
  (if since (- period (- (float-time) since)) 0))

(defun fzfa--restart-when-due (source &rest arguments)
  "Let go of SOURCE's spent timer, and restart it with ARGUMENTS."
  (setf (fzfa-source-restart-timer source) nil)
  (apply #'fzfa-source--restart source arguments))

(defun fzfa-source--debounce-restart (source command refresh)
  "Restart SOURCE with COMMAND and REFRESH once typing has paused."
  (fzfa--cancel (cl-shiftf (fzfa-source-restart-timer source) nil))
  (setf (fzfa-source-restart-timer source)
        (run-with-timer (max fzfa-shell-command-debounce
                             (fzfa--time-left fzfa-shell-command-throttle (fzfa-source-restarted-at source)))
                        nil #'fzfa--restart-when-due source command refresh)))

(defun fzfa-source--stop (source)
  "Stop SOURCE's timers and command, delete its overlays and revoke its callbacks."
  (fzfa--cancel (cl-shiftf (fzfa-source-restart-timer source) nil))
  (fzfa--cancel (cl-shiftf (fzfa-source-retry-timer source) nil))
  (mapc #'delete-overlay (append (cl-shiftf (fzfa-source-separator-overlays source) nil)
                                 (cl-shiftf (fzfa-source-display-overlays source) nil)))
  (cl-incf (fzfa-source-prod-token source))
  (fzfa--source-release source))

;;;; Requests to a command's matcher

(cl-defstruct (fzfa--request (:constructor fzfa--request-create (handle signature)) (:copier nil))
  "One query put to a matcher.
It is known by `eq', because the matcher may give two requests one id."
  handle signature
  ;; The id is nil until the submit returns, and 0 if it was refused.
  id reporting)

(defun fzfa--source-request-owned-p (source request)
  "Return non-nil if SOURCE still wants the answer to REQUEST."
  (and (eq request (fzfa-source-request source))
       (eq (fzfa--request-handle request) (fzfa-source-handle source))
       (eql (or (fzfa--request-id request) 0) (fzfa-source-request-id source))))

(defun fzfa--source-cache (source output &optional key)
  "Have SOURCE keep OUTPUT, which is good for KEY, and return it."
  (setf (fzfa-source-request-materialization-key source) key
        (fzfa-source-request-output source) output))

(defun fzfa--source-clear-request (source)
  "Have SOURCE give up its request."
  (fzfa--source-cache source nil)
  (setf (fzfa-source-request source) nil
        (fzfa-source-request-id source) 0))

(defun fzfa--request-signature-for (query limit)
  "Return QUERY and LIMIT with every option that decides what matches."
  (list query limit fzfa-case-mode fzfa-fuzzy
        (bound-and-true-p fzf-native-filter-only-length)
        (bound-and-true-p fzf-native-filter-only-logic)))

(defun fzfa--source-submit (source query limit)
  "Return SOURCE's request for QUERY and LIMIT, submitting it if it is new.
Return nil if SOURCE gave it up meanwhile."
  (let ((signature (fzfa--request-signature-for query limit))
        (request (fzfa-source-request source)))
    (unless (and request (fzfa--request-id request) (equal signature (fzfa--request-signature request)))
      (fzfa--source-clear-request source)
      (setq request (fzfa--request-create (fzfa-source-handle source) signature))
      (setf (fzfa-source-request source) request)
      (fzfa--source-accept-reply
       source request
       (condition-case problem
           (or (fzfa--bridge-defcustoms #'fzf-native-async-submit (fzfa--request-handle request) query limit)
               "the request was refused")
         (error (error-message-string problem)))))
    (and (fzfa--source-request-owned-p source request) request)))

(defun fzfa--source-accept-reply (source request reply)
  "Note the REPLY to the submit of SOURCE's REQUEST: an id, or why there is none."
  (cond ((not (fzfa--source-request-owned-p source request)))
        ((eql reply 0) (fzfa--source-clear-request source))
        ((integerp reply)
         (setf (fzfa--request-id request) reply
               (fzfa-source-request-id source) reply))
        (t (setf (fzfa--request-id request) 0)
           (fzfa--source-cache source (list 'failed reply nil))
           (fzfa--print "Cannot match: %s" reply))))

(defun fzfa--request-refusal (source request)
  "Return the output of SOURCE's REQUEST if the matcher has refused it."
  (and request (eql (fzfa--request-id request) 0) (fzfa-source-request-output source)))

(defun fzfa--request-ask (request function)
  "Return what the native FUNCTION says of REQUEST, or t if input interrupts it."
  (while-no-input
    (fzfa--bridge-defcustoms function (fzfa--request-handle request) (fzfa--request-id request))))

(defun fzfa--status-complete-p (status)
  "Return non-nil if STATUS is that of a finished match over every line so far."
  (and (eq (plist-get status :state) 'complete) (not (plist-get status :stale))))

(defun fzfa--async-note-producer-failure (source handle status)
  "Report once that SOURCE's HANDLE has failed, if STATUS says so."
  (let* ((code (or (plist-get status :producer-exit-status) 0))
         (cause (or (plist-get status :producer-error)
                    (and (/= code 0) (format "exit status %d" code)))))
    (when (and cause (eq handle (fzfa-source-handle source)) (not (eq handle (fzfa-source-reported-handle source))))
      (setf (fzfa-source-reported-handle source) handle)
      (fzfa--print "The command failed: %s" cause))))

(defun fzfa--source-terminal-request-output (source request status)
  "Return the output of SOURCE's REQUEST, which STATUS says has failed.
The failure is reported once, even if the report causes another lookup."
  (let ((cause (or (plist-get status :error) "no reason was given")))
    (unless (or (eq (car (fzfa-source-request-output source)) 'failed) (fzfa--request-reporting request))
      (setf (fzfa--request-reporting request) t)
      (unwind-protect
          (fzfa--print "Matching failed: %s" cause)
        (setf (fzfa--request-reporting request) nil)))
    (if (not (fzfa--source-request-owned-p source request))
        t
      (fzfa--source-cache source (list 'failed cause (plist-get status :pool-generation))))))

(defun fzfa--output-key (status)
  "Return what decides whether the output for STATUS can be shown again."
  (list (plist-get status :snapshot-generation) fzfa-highlight (bound-and-true-p fzf-native-highlight-fn)))

(defun fzfa--source-materialize-session-output (source request status)
  "Return the output of SOURCE's REQUEST, which STATUS says is complete.
The matches are copied out of the matcher only if they have changed."
  (if (equal (fzfa-source-request-materialization-key source) (fzfa--output-key status))
      (fzfa-source-request-output source)
    (let* ((snapshot (fzfa--request-ask request #'fzf-native-async-snapshot))
           (complete (and (listp snapshot) (fzfa--status-complete-p snapshot))))
      (when complete
        (fzfa--async-note-producer-failure source (fzfa--request-handle request) snapshot))
      (cond ((or (eq snapshot t) (not (fzfa--source-request-owned-p source request))) t)
            (complete (fzfa--source-cache source
                                          (list 'final (plist-get snapshot :candidates)
                                                (plist-get snapshot :filtered) (plist-get snapshot :total))
                                          (fzfa--output-key snapshot)))
            (t (fzfa--source-cache source nil)
               (cons 'pending (plist-get snapshot :pool-generation)))))))

(defun fzfa--source-async-out (source query limit)
  "Return what SOURCE's command has for QUERY, with at most LIMIT matches.
That is (final CANDIDATES FILTERED TOTAL), (pending . TOTAL),
\(failed ERROR TOTAL), or t if the answer was interrupted or is obsolete."
  (unless (fboundp 'fzf-native-async-submit)
    (error "Commands need a newer fzf-native"))
  (let ((request (fzfa--source-submit source query limit)))
    (cond
     ((null request) (list 'pending))
     ((fzfa--request-refusal source request))
     (t
      (let ((status (fzfa--request-ask request #'fzf-native-async-status)))
        (unless (eq status t)
          (fzfa--async-note-producer-failure source (fzfa--request-handle request) status))
        (cond
         ((or (eq status t) (not (fzfa--source-request-owned-p source request))) t)
         ((fzfa--status-complete-p status) (fzfa--source-materialize-session-output source request status))
         ((eq (plist-get status :state) 'failed) (fzfa--source-terminal-request-output source request status))
         ;; The matcher has lost the request, so it is made again.
         ((and (memq (plist-get status :state) '(superseded cancelled unknown idle))
               (progn (fzfa--source-clear-request source)
                      (fzfa--request-refusal source (fzfa--source-submit source query limit)))))
         (t (cons 'pending (plist-get status :pool-generation)))))))))

;;;; Polling

(defun fzfa--poll-generation (handle)
  "Return the generation of HANDLE's results, or nil if it does not answer."
  (and (fboundp 'fzf-native-async-status)
       (plist-get (fzf-native-async-status handle) :snapshot-generation)))

(defun fzfa--multi-poll-bumps (sources)
  "Return (SOURCE HANDLE GENERATION) for each of SOURCES that has news."
  (seq-keep (lambda (source)
              (when-let* ((handle (fzfa-source-handle source))
                          (generation (fzfa--poll-generation handle)))
                (and (/= generation (fzfa-source-last-gen source))
                     (list source handle generation))))
            sources))

(defun fzfa--multi-poll-commit (bumps)
  "Commit those of BUMPS that are not obsolete.  Return non-nil if any were."
  (let (committed)
    (pcase-dolist (`(,source ,handle ,generation) bumps)
      (when (and (eq handle (fzfa-source-handle source)) (> generation (fzfa-source-last-gen source)))
        (setf (fzfa-source-last-gen source) generation)
        (setq committed t)))
    committed))

(defun fzfa--make-poll-fn (sources alive-p refresh first-shown-p &optional schedule)
  "Return a timer function that publishes the new results of SOURCES.
ALIVE-P says whether the picker owns the minibuffer.  REFRESH redraws it
and returns non-nil if it did.  Once FIRST-SHOWN-P holds, publications
are throttled.  SCHEDULE gets a publication to run later; without it,
the tick itself commits and then refreshes."
  (let (scheduled published-at)
    (cl-flet ((publish (bumps)
                (setq scheduled nil)
                (when (and (funcall alive-p) (not (input-pending-p))
                           (funcall refresh) (funcall alive-p)
                           (fzfa--multi-poll-commit bumps))
                  (setq published-at (float-time)))))
      (lambda ()
        (let ((bumps (and (funcall alive-p) (fzfa--multi-poll-bumps sources))))
          (cond ((or (null bumps) scheduled (input-pending-p)))
                ((and (funcall first-shown-p) (> (fzfa--time-left fzfa-input-throttle published-at) 0)))
                (schedule
                 (setq scheduled t)
                 (funcall schedule (lambda () (publish bumps))))
                (t
                 (fzfa--multi-poll-commit bumps)
                 (setq published-at (float-time))
                 (funcall refresh))))))))

;;;; A picker's candidates

(defconst fzfa--tofu-base #x100000
  "The character that tags the candidates of the first of several sources.")

(defun fzfa--tag (candidate index &optional action)
  "Return CANDIDATE with a hidden last character that names the source at INDEX.
That character carries ACTION, if there is one."
  (concat candidate (apply #'propertize (string (+ fzfa--tofu-base index)) 'invisible t 'display ""
                           (and action (list 'fzfa-multi-action action)))))

(defun fzfa--tag-source (picker candidate)
  "Return the source of PICKER that CANDIDATE's tag names, or nil if it has none."
  (when (and (not (fzfa--lone-source picker)) (length> candidate 0))
    (let ((index (- (aref candidate (1- (length candidate))) fzfa--tofu-base)))
      (and (>= index 0) (nth index (fzfa--picker-sources picker))))))

(defun fzfa--untag (picker candidate)
  "Return PICKER's CANDIDATE without the tag that it may have."
  (if (fzfa--tag-source picker candidate) (substring candidate 0 -1) candidate))

(defun fzfa--offer (picker source candidates)
  "Return CANDIDATES as SOURCE offers them: tagged, unless PICKER has no other."
  (let ((sources (fzfa--picker-sources picker)))
    (if (cdr sources)
        (let ((index (seq-position sources source #'eq))
              (action (fzfa--spec-get source :action)))
          (mapcar (lambda (candidate) (fzfa--tag candidate index action)) candidates))
      candidates)))

(defun fzfa--refresher (picker)
  "Return a function of no arguments that redraws PICKER."
  (lambda () (fzfa--refresh picker)))

(defun fzfa--refresh-soon (picker)
  "Redraw PICKER when Emacs is next idle."
  (fzfa--cancel (fzfa--picker-retry-timer picker))
  (setf (fzfa--picker-retry-timer picker) (run-with-idle-timer 0 nil (fzfa--refresher picker))))

(defun fzfa--multi-candidates-fetch (picker source input)
  "Fetch INPUT from SOURCE, which is one of PICKER's."
  (fzfa--source-fetch source input (fzfa--refresher picker)
                      (lambda (answer) (fzfa--offer picker source answer))))

(defun fzfa--show (picker source matches count)
  "Have SOURCE keep MATCHES, the first of COUNT, for PICKER to show.  Return t."
  (fzfa--source-keep source matches count)
  (setf (fzfa-source-rank source) (if matches (fzfa--best-score picker source) 0))
  (when matches
    (setf (fzfa--picker-shown picker) t))
  t)

(defun fzfa--score (candidate)
  "Return the score that the matcher has put on CANDIDATE, or nil."
  (get-text-property 0 'completion-score candidate))

(defun fzfa--numbers< (a b)
  "Return non-nil if the list A has the lower number where it first differs from B."
  (and a (if (= (car a) (car b)) (fzfa--numbers< (cdr a) (cdr b)) (< (car a) (car b)))))

(defun fzfa--sort-by (keys items)
  "Return ITEMS, stably sorted by the list of numbers that KEYS gives for each."
  (mapcar #'cdr (sort (mapcar (lambda (item) (cons (funcall keys item) item)) items)
                      (lambda (a b) (fzfa--numbers< (car a) (car b))))))

(defun fzfa--rank (picker source matches query)
  "Return the MATCHES for QUERY of PICKER's SOURCE, best first.
Those that the matcher has given no score stay in its order."
  (let* ((variable (fzfa-source-history source))
         (history (and variable (boundp variable) (symbol-value variable)))
         (age (lambda (match) (- (length (member (fzfa--untag picker match) history))))))
    (cond ((string-empty-p query)
           (if history (fzfa--sort-by (lambda (match) (list (funcall age match))) matches) matches))
          ((and matches (fzfa--score (car matches)))
           (fzfa--sort-by (lambda (match) (list (- (or (fzfa--score match) 0)) (funcall age match) (length match)))
                          matches))
          (t matches))))

(defun fzfa--update-lisp (picker source input query)
  "Match QUERY against what PICKER's SOURCE has for INPUT.
Return nil if that was interrupted."
  (fzfa--multi-candidates-fetch picker source input)
  (let* ((snapshot (fzfa-source-snapshot source))
         (matches (if (or (null snapshot) (string-empty-p query))
                      snapshot
                    (while-no-input (fzfa--bridge-defcustoms #'fzf-native-score-all snapshot query)))))
    (and (listp matches) (fzfa--show picker source (fzfa--rank picker source matches query) (length matches)))))

(defun fzfa--update-command (picker source query)
  "Match QUERY against the lines of PICKER's SOURCE.
Return nil if that was interrupted.  Old matches stay until there are new ones."
  (pcase (if (fzfa-source-handle source)
             (fzfa--source-async-out source query (fzfa--picker-limit picker))
           '(final nil 0 nil))
    (`(final ,matches ,count ,total)
     (fzfa--source-count source total)
     (let ((offered (fzfa--offer picker source matches)))
       (fzfa--show picker source (if (string-empty-p query) (fzfa--rank picker source offered query) offered)
                   (or count (fzfa-source-filtered source)))))
    ((or `(pending . ,total) `(failed ,_ ,total))
     (fzfa--source-count source total)
     t)))

(defun fzfa--source-count (source total)
  "Note that SOURCE has TOTAL candidates, unless that is nil."
  (when total
    (setf (fzfa-source-total source) total)))

(defun fzfa--split-input (picker input)
  "Return (LINE . QUERY) for PICKER's INPUT.  LINE is nil if there is none."
  (let ((separator (string fzfa-separator)))
    (if (and (fzfa--line-shown-p (fzfa--picker-narrowed picker)) (string-prefix-p separator input))
        (let ((end (string-search separator input 1)))
          (cons (substring input 1 end) (if end (substring input (1+ end)) "")))
      (cons nil input))))

(defun fzfa--follow-line (picker source line)
  "Make LINE that of PICKER's SOURCE, and restart it unless it has that already."
  (setf (fzfa-source-line source) line)
  (cond ((equal line (fzfa-source-current-cmd source)))
        ((fzfa-source-command source) (fzfa-source--debounce-restart source line (fzfa--refresher picker)))
        ;; A line that has only come into view changes nothing.
        ((or (fzfa-source-current-cmd source) (not (equal line (fzfa-source-prod-input source))))
         (fzfa-source--restart source line (fzfa--refresher picker)))))

(defun fzfa--update (picker input)
  "Bring PICKER's sources up to date with INPUT.
Return nil if any was interrupted."
  (pcase-let ((`(,line . ,query) (fzfa--split-input picker input))
              (narrowed (fzfa--picker-narrowed picker))
              (complete t))
    (setf (fzfa--picker-query picker) query)
    (when line
      (fzfa--follow-line picker narrowed line))
    (dolist (source (fzfa--picker-sources picker) complete)
      (unless (cond ((and narrowed (not (eq source narrowed))) (fzfa--show picker source nil 0))
                    ((fzfa-source-command source) (fzfa--update-command picker source query))
                    (t (fzfa--update-lisp picker source (or line query) query)))
        (setq complete nil)))))

(defun fzfa--best-score (picker source)
  "Return the score of the first match of PICKER's SOURCE."
  (let ((leader (car (fzfa-source-last-result source))))
    (or (cond ((or (fzfa--lone-source picker) (string-empty-p (fzfa--picker-query picker))) 0)
              ((fzfa-source-command source)
               (car (fzfa--bridge-defcustoms #'fzf-native-score (fzfa--untag picker leader) (fzfa--picker-query picker))))
              (t (fzfa--score leader)))
        0)))

(defun fzfa--ranked-sources (picker)
  "Return those of PICKER's sources that have matches, the best first."
  (let ((sources (seq-filter #'fzfa-source-last-result (fzfa--picker-sources picker))))
    (if (and (cdr sources) (length> (fzfa--picker-query picker) 0))
        (fzfa--sort-by (lambda (source) (list (- (fzfa-source-rank source)))) sources)
      sources)))

(defun fzfa--lend (picker &optional leaders-first)
  "Return PICKER's matches in a list that the frontend may destroy.
With LEADERS-FIRST, it starts with the best match of each source."
  (let ((lists (mapcar #'fzfa-source-last-result (fzfa--ranked-sources picker))))
    (mapcan #'copy-sequence
            (if leaders-first
                (cons (mapcar #'car lists) (mapcar #'cdr lists))
              lists))))

(defun fzfa--lookup (picker input)
  "Return PICKER's matches for INPUT, and try again later if that is interrupted."
  (unless (fzfa--update picker input)
    (fzfa--refresh-soon picker))
  (fzfa--decorate picker)
  (fzfa--lend picker))

;;;; The prompt

(defun fzfa--prompt-data (picker)
  "Return the plist that tells `fzfa-prompt-function' what PICKER shows."
  (let* ((sources (fzfa--picker-sources picker))
         (narrowed (fzfa--picker-narrowed picker))
         (lone (fzfa--lone-source picker))
         (command (and lone (fzfa-source-command lone) (fzfa-source-line lone))))
    (list :source-kind (cond (command :command) (lone :candidates) (t :multi))
          :prompt (if (bound-and-true-p ivy-mode) "" (fzfa--picker-prompt picker))
          :directory (and (or command (fzfa--spec-get lone :directory)) (fzfa-source-directory lone))
          :command command
          :narrow-name (and narrowed (not lone) (fzfa--label picker narrowed))
          :index (cond ((bound-and-true-p ivy-mode) (bound-and-true-p ivy--index))
                       ((bound-and-true-p vertico-mode) (max 0 (or (bound-and-true-p vertico--index) 0))))
          :filtered (apply #'+ (mapcar (lambda (source) (or (fzfa-source-filtered source) 0)) sources))
          :total (apply #'+ (mapcar #'fzfa-source-total sources)))))

(defun fzfa--decoration (picker)
  "Return the text that PICKER shows as its prompt, or nil."
  (or (fzfa--picker-menu picker)
      (and (fzfa--picker-query picker) (funcall fzfa-prompt-function (fzfa--prompt-data picker)))))

(defun fzfa--decorate (picker)
  "Redraw PICKER's prompt, if it owns the minibuffer."
  (when (fzfa--minibuffer-owner-p picker)
    (with-current-buffer (window-buffer (active-minibuffer-window))
      (if (bound-and-true-p ivy-mode)
          (ivy--insert-prompt)
        (let ((text (fzfa--decoration picker)))
          (when (and text (not (fzfa--picker-overlay picker)))
            (setf (fzfa--picker-overlay picker) (make-overlay (point-min) (minibuffer-prompt-end))))
          (when (fzfa--picker-overlay picker)
            (overlay-put (fzfa--picker-overlay picker) 'display text)))))))

;;;; Frontends

(defun fzfa--table (picker)
  "Return PICKER's completion table.  Ivy calls it with the input alone."
  (lambda (input &rest protocol)
    (pcase protocol
      ((or '() `(,_ t)) (fzfa--lookup picker input))
      (`(,_ metadata) (fzfa--metadata picker))
      (`(,_ lambda) (and (fzfa--find-row picker input) t))
      (`(,_ nil) input))))

(defun fzfa--style-try (input _table _predicate point)
  "Leave INPUT and POINT as they are: a fuzzy query has no common prefix."
  (cons input point))

(defun fzfa--style-all (input table predicate _point)
  "Return whatever TABLE has for INPUT and PREDICATE."
  (all-completions input table predicate))

(defun fzfa--ensure-setup ()
  "Register the completion style `fzfa'."
  (add-to-list 'completion-styles-alist
               '(fzfa fzfa--style-try fzfa--style-all "Leave all matching to the table.")))

(defun fzfa--ivy-filters-p ()
  "Return non-nil if Ivy holds a fixed list, and would match ours a second time."
  (when-let* ((state (bound-and-true-p ivy-last)))
    (not (ivy-state-dynamic-collection state))))

(defun fzfa--push-to-ivy (picker)
  "Give Ivy PICKER's matches, and return non-nil if that was done."
  (when (and (not (fzfa--ivy-filters-p)) (fzfa--update picker ivy-text) (fzfa--minibuffer-owner-p picker))
    ;; Ivy has no group headers, so a long first source would hide the others.
    (ivy--set-candidates (fzfa--lend picker (not (string-empty-p (cdr (fzfa--split-input picker ivy-text))))))
    (ivy--exhibit)
    (fzfa--decorate picker)
    t))

(defun fzfa--refresh (picker)
  "Redraw PICKER if it owns the minibuffer, and return non-nil if that was done."
  (unless (setf (fzfa--picker-overdue picker) (not (fzfa--minibuffer-owner-p picker)))
    (with-selected-window (active-minibuffer-window)
      ;; Vertico and icomplete ask the table again only if their cache is gone.
      (prog1 (cond ((bound-and-true-p ivy-mode) (fzfa--push-to-ivy picker))
                   ((bound-and-true-p vertico-mode)
                    (setq-local vertico--input t)
                    (vertico--exhibit)
                    t)
                   ((bound-and-true-p icomplete-mode)
                    (setq completion-all-sorted-completions nil)
                    (icomplete-exhibit)
                    t))
        (fzfa--follow-selection picker)))))

(defun fzfa--icomplete-fit-mini-window (&rest _)
  "Grow a picker's mini-window to fit icomplete's overlay.
It stays within `max-mini-window-height', and is never made smaller."
  (when-let* (((fzfa--minibuffer-owner-p))
              (overlay (bound-and-true-p icomplete-overlay))
              (text (overlay-get overlay 'after-string))
              (window (active-minibuffer-window))
              (lines (min (1+ (seq-count (lambda (character) (eq character ?\n)) text))
                          (floor (max-mini-window-lines)))))
    (when (> lines (window-height window))
      (window-resize window (- lines (window-height window))))))

(defun fzfa--after-command ()
  "Bring this minibuffer's prompt and cursor up to date.
Also make up for a redraw that its picker missed under another."
  (when-let* ((picker fzfa--minibuffer-session))
    (when (fzfa--picker-overdue picker)
      (fzfa--refresh picker))
    (when (bound-and-true-p icomplete-mode)
      (fzfa--mark-cursor))
    (fzfa--follow-selection picker)
    (fzfa--decorate picker)))

(defun fzfa--keymap (picker)
  "Return a child of this minibuffer's keymap that has PICKER's keys."
  (let ((map (make-sparse-keymap)))
    (set-keymap-parent map (current-local-map))
    (dolist (key '(" " "?"))
      (define-key map key #'self-insert-command))
    (pcase-dolist (`(,key . ,command) `((,fzfa-display-key . fzfa-cycle-display)
                                        (,fzfa-preview-key . fzfa-preview-current)
                                        (,fzfa-apply-key . fzfa-apply-current)))
      (when key
        (define-key map (kbd key) command)))
    (when (and fzfa-multi-narrow-key (not (fzfa--lone-source picker)))
      (define-key map (kbd fzfa-multi-narrow-key) (if (bound-and-true-p ivy-mode) 'ivy-dispatching-call #'fzfa-narrow)))
    map))

(defun fzfa--release-minibuffer ()
  "Mark the current minibuffer as no picker's, and tell that one what it held."
  (when fzfa--minibuffer-session
    (setf (fzfa--picker-last-input fzfa--minibuffer-session) (minibuffer-contents-no-properties)))
  (setq fzfa--minibuffer-session nil
        fzfa--minibuffer-marker nil))

(defun fzfa--claim-minibuffer (picker decorated)
  "Make the current minibuffer PICKER's.  If DECORATED, hide the frontend's count."
  (setq fzfa--minibuffer-session picker
        fzfa--minibuffer-marker t)
  (add-hook 'minibuffer-exit-hook #'fzfa--release-minibuffer nil t)
  (add-hook 'post-command-hook #'fzfa--after-command 90 t)
  (use-local-map (fzfa--keymap picker))
  (when-let* ((source (fzfa--picker-narrowed picker)))
    (setq fzfa--multi-narrowed-p (not (fzfa--lone-source picker)))
    (fzfa--fold-line source))
  (when decorated
    (setq-local vertico-count-format nil
                icomplete-matches-format nil)
    (when (bound-and-true-p ivy-mode)
      (setq-local ivy-count-format ""
                  ivy-pre-prompt-function (lambda () (or (fzfa--decoration picker) "")))))
  ;; A frontend may ignore the position that it was given.
  (when-let* ((input (fzfa--initial-input picker)))
    (goto-char (+ (minibuffer-prompt-end) (if (consp input) (cdr input) (length input)))))
  (setq-local completion-styles '(fzfa))
  ;; Ivy has read this by now, and a nested prompt must not inherit it.
  (setq ivy-completing-read-dynamic-collection nil)
  (when (bound-and-true-p icomplete-mode)
    (setq-local icomplete-show-matches-on-no-input t
                icomplete-compute-delay 0
                resize-mini-windows nil)))

(defun fzfa--must-match-p (picker)
  "Return non-nil if PICKER takes no text but a candidate."
  (let ((lone (fzfa--lone-source picker)))
    (cond ((null lone))
          ((plist-member (fzfa-source-spec lone) :require-match) (fzfa--spec-get lone :require-match))
          (t (not (fzfa-source-command lone))))))

(defun fzfa--prompt (picker)
  "Read one of PICKER's candidates, and return the text."
  (let* ((lone (fzfa--lone-source picker))
         (decorated (funcall fzfa-prompt-function (fzfa--prompt-data picker)))
         (completion-category-overrides (fzfa--category-overrides picker))
         ;; Ivy reads these before it sets up its minibuffer.
         (ivy-completing-read-dynamic-collection t)
         (ivy--actions-list (fzfa--ivy-actions picker (bound-and-true-p ivy--actions-list)))
         (advise (and (bound-and-true-p icomplete-mode)
                      (not (advice-member-p #'fzfa--icomplete-fit-mini-window 'icomplete-exhibit)))))
    (unwind-protect
        (progn
          (when advise
            (advice-add 'icomplete-exhibit :after #'fzfa--icomplete-fit-mini-window))
          (minibuffer-with-setup-hook (lambda () (fzfa--claim-minibuffer picker decorated))
            (completing-read (fzfa--picker-prompt picker) (fzfa--table picker) nil (fzfa--must-match-p picker)
                             (fzfa--initial-input picker) (and lone (fzfa-source-history lone))
                             (fzfa--spec-get lone :default))))
      (when advise
        (advice-remove 'icomplete-exhibit #'fzfa--icomplete-fit-mini-window)))))

;;;; The picker

(defun fzfa--start (picker)
  "Spawn PICKER's commands, and start polling them."
  (let ((commands (seq-filter #'fzfa-source-command (fzfa--picker-sources picker))))
    (dolist (source commands)
      (fzfa--source-spawn source (fzfa-source-command source)))
    (setf (fzfa--picker-poll-timer picker)
          (run-with-timer fzfa-poll-interval fzfa-poll-interval
                          (fzfa--make-poll-fn commands
                                              (lambda () (fzfa--minibuffer-owner-p picker))
                                              (fzfa--refresher picker)
                                              (lambda () (fzfa--picker-shown picker))
                                              (lambda (publication) (run-with-idle-timer 0 nil publication)))))
    ;; A quick command then has lines for the first display.
    (sit-for fzfa-poll-interval)))

(defun fzfa--stop (picker)
  "Stop PICKER's timers and sources, and delete its overlay."
  (when (fzfa--picker-overlay picker)
    (delete-overlay (fzfa--picker-overlay picker)))
  (fzfa--cancel (fzfa--picker-poll-timer picker))
  (fzfa--cancel (fzfa--picker-retry-timer picker))
  (mapc #'fzfa-source--stop (fzfa--picker-sources picker)))

(defun fzfa--pick (specs prompt narrow-idx)
  "Open a picker over SPECS, with PROMPT and NARROW-IDX as for `fzfa--read'."
  (fzfa--ensure-setup)
  (let* ((sources (mapcar (lambda (spec) (fzfa-make-source :spec spec)) specs))
         (narrowed (if (cdr sources) (and narrow-idx (nth narrow-idx sources)) (car sources)))
         (picker (fzfa--picker-create sources narrowed prompt fzfa-max-candidates default-directory))
         text choice)
    (unwind-protect
        (progn (fzfa--open-previews picker)
               (fzfa--start picker)
               (setq text (fzfa--prompt picker)
                     choice (fzfa--find-choice picker text)))
      (fzfa--stop picker)
      (fzfa--sessions-push picker)
      (fzfa--close-previews picker choice))
    (if choice (fzfa--act (car choice) (cdr choice)) text)))

(cl-defun fzfa--read (specs &key (prompt "Pick: ") narrow-idx)
  "Pick a candidate after PROMPT, and return what its source's action does.
Each of SPECS is a plist with :candidates or :command, as for
`fzfa-make-source', and any key of `fzfa-completing-read'.  With
NARROW-IDX only the source at that index shows at first."
  (cond ((eq fzfa--multi-mode :extract) (throw 'fzfa-extracted (list :multi-sources specs)))
        ((eq (car-safe fzfa--multi-mode) :inject) (cdr (cl-shiftf fzfa--multi-mode nil)))
        ((not (bound-and-true-p helm-mode)) (fzfa--pick specs prompt narrow-idx))
        ((fboundp 'fzfa-helm--read) (fzfa-helm--read specs :prompt prompt :narrow-idx narrow-idx))
        (t (user-error "This picker has no support for Helm"))))

(provide 'fzfa)
;;; fzfa.el ends here
