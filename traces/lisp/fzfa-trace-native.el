;;; fzfa-trace-native.el --- Drive one command source -*- lexical-binding: t; -*-

;;; Commentary:

;; The driver of the native model, and the mends for its known gaps.

;;; Code:

(require 'fzfa-trace-poller)

(declare-function fzfa-make-source "ext:fzfa")
(declare-function fzfa--source-async-out "ext:fzfa")
(declare-function fzfa--source-clear-request "ext:fzfa")
(declare-function fzfa-source--debounce-restart "ext:fzfa")
(declare-function fzfa-source--restart "ext:fzfa")
(declare-function fzfa-source--stop "ext:fzfa")
(defvar fzfa--async-failed-producers)

(defconst fzfa-trace--options
  '((limit . fzfa-max-candidates) (case . fzfa-case-mode) (fuzzy . fzfa-fuzzy)
    (filter-length . fzf-native-filter-only-length) (filter-logic . fzf-native-filter-only-logic)
    (highlight . fzfa-highlight) (highlighter . fzf-native-highlight-fn) (line-length . fzfa-max-line-length))
  "The variable behind each option of the verb set.")

(fzfa-trace-defstate fzfa-trace--outcome 'none
  "What the last lookup returned.")

(fzfa-trace-defstate fzfa-trace--last-query nil
  "The query of the last lookup.")

(fzfa-trace-defstate fzfa-trace--swapped nil
  "The newest handle at the last swap, until the source gives its request up.")

(fzfa-trace-defstate fzfa-trace--made 'none
  "The options that the source had when it was made.")

(fzfa-trace-defstate fzfa-trace--specified 'none
  "Those of a source that was given them in a spec.")

(defun fzfa-trace--options-of (source)
  "Return the options that SOURCE has."
  (mapcar #'fzfa-trace-atom
          (list (fzfa-trace-slot command source) (fzfa-trace-slot directory source) (fzfa-trace-slot name source)
                (fzfa-trace-slot history source) (fzfa-trace-slot display-state source))))

(defun fzfa-trace--make-command-source ()
  "Make the source under test, with every option that a caller can give."
  (let ((options (list :command "trace" :directory "/trace/" :name "traced" :history 'trace-history :display 'full)))
    (setq fzfa-trace--specified (fzfa-trace--options-of (fzfa-make-source :spec options))
          fzfa-trace-source (apply #'fzfa-make-source options)
          fzfa-trace--made (fzfa-trace--options-of fzfa-trace-source))))

(defconst fzfa-trace--source-options
  '((command "one" "two") (candidates ("one") ("two")) (directory "/one/" "/two/")
    (history fzfa-trace-one fzfa-trace-two) (display full compact) (name "one" "two"))
  "Two values for each option of the verb make.")

(defun fzfa-trace--parts (&rest arguments)
  "Return the slots, whichever they are, of a source made from ARGUMENTS."
  (let ((source (apply #'fzfa-make-source arguments)))
    (prog1 (if (recordp source) (mapcar (lambda (at) (aref source at)) (number-sequence 1 (1- (length source)))) (list source))
      (fzfa-source--stop source))))

(defun fzfa-trace--record-make (from parts others comparable)
  "Record where the PARTS of a source made FROM something differ from OTHERS.
COMPARABLE says of each slot whether it counts."
  (let ((pairs (delq nil (seq-mapn (lambda (part other counts) (and counts (not (equal part other)) (cons part other)))
                                   parts others comparable))))
    (fzfa-trace-record make from
                       (mapcar (lambda (pair) (fzfa-trace-describe (car pair))) pairs)
                       (mapcar (lambda (pair) (fzfa-trace-describe (cdr pair))) pairs))))

(fzfa-trace-verb (native) make (option)
  (pcase-let* ((key (intern (format ":%s" option)))
               (`(,one ,two) (alist-get option fzfa-trace--source-options))
               (given (fzfa-trace--parts key one))
               ;; A slot that follows an unknown key holds the spec itself, or is new each time.
               (comparable (seq-mapn #'equal (fzfa-trace--parts key one :spec '(:unknown t)) given)))
    (fzfa-trace--record-make 'spec (fzfa-trace--parts :spec (list key one)) given comparable)
    (fzfa-trace--record-make 'both (fzfa-trace--parts key one :spec (list key two)) given comparable)))

(defun fzfa-trace--cached ()
  "Describe the outcome that the source keeps."
  (pcase (fzfa-trace-slot request-output fzfa-trace-source)
    ('nil 'none)
    ((and (or `(final ,_ ,_ ,total) `(failed ,_ ,total)) `(,kind . ,_))
     (list :kind kind :total (fzfa-trace-atom (or total 'none))))
    (other (fzfa-trace-atom other))))

(defun fzfa-trace--held ()
  "Return the kinds of resource that the source refers to."
  (let ((source fzfa-trace-source))
    (append (and (fzfa-trace-slot restart-timer source) '(restart-timer))
            (and (fzfa-trace-slot retry-timer source) '(retry-timer))
            (and (or (fzfa-trace-slot separator-overlays source) (fzfa-trace-slot display-overlays source))
                 '(overlays)))))

(defun fzfa-trace--spell-outcome (outcome)
  "Return a record of OUTCOME, which a lookup has just returned."
  (let ((count (lambda (number) (fzfa-trace-atom (or number 'none)))))
    (pcase outcome
      ('t (list :kind 'discarded))
      ('unavailable (list :kind 'unavailable))
      (`(,(and kind (or 'final 'partial)) ,candidates ,filtered ,total)
       (list :kind kind :candidates (fzfa-trace-candidates candidates)
             :filtered (funcall count filtered) :total (funcall count total)))
      (`(pending . ,total) (list :kind 'pending :total (funcall count total)))
      (`(failed ,text ,total) (list :kind 'failed :cause (fzfa-trace-cause text) :total (funcall count total)))
      (_ (list :lisp (fzfa-trace-describe outcome))))))

(defmacro fzfa-trace-define-backend-driver (model start teardown &rest fields)
  "Define MODEL's driver from START, TEARDOWN, FIELDS and the backend's fields.
FIELDS must end in private ones."
  (declare (indent 1))
  `(fzfa-trace-define-driver ,model
     (progn (setq fzfa-trace-reporting t) ,start)
     ,teardown
     (running data fzfa-trace-running)
     (escaped data (fzfa-trace-escaped))
     (reports log fzfa-trace-reports)
     ,@fields
     (refreshes atom fzfa-trace-refreshes)
     (spawned data fzfa-trace-spawned)
     (submits atom fzfa-trace-submits)
     (submitted data fzfa-trace-submitted)
     (materialized atom fzfa-trace-materialized)
     (bridged data fzfa-trace-bridged)
     (timers data (fzfa-trace-timers))))

(fzfa-trace-define-backend-driver native
  (fzfa-trace--make-command-source)
  (progn (fzfa-trace-backend-connect) (fzfa-source--stop fzfa-trace-source))
  (outcome data fzfa-trace--outcome)
  :private
  (made data fzfa-trace--made)
  (specified data fzfa-trace--specified)
  (cached data (fzfa-trace--cached))
  (keyed count (if (fzfa-trace-slot request-materialization-key fzfa-trace-source) 'true 'false))
  (held data (fzfa-trace--held))
  (handle atom (let ((handle (fzfa-trace-slot handle fzfa-trace-source)))
                 (if (fzfa-trace-handle-p handle) (fzfa-trace-handle-number handle) (or handle 'none))))
  (request atom (fzfa-trace-slot request-id fzfa-trace-source))
  (command atom (or (fzfa-trace-slot current-cmd fzfa-trace-source) 'none)))

(fzfa-trace-verb (native) restart (command)
  (setq fzfa-trace-restarts (1+ fzfa-trace-restarts) fzfa-trace--swapped nil)
  (fzfa-trace-call #'fzfa-source--restart fzfa-trace-source (and (stringp command) command) #'fzfa-trace-refresh))

(fzfa-trace-verb (native) edit (command)
  (fzfa-trace-call #'fzfa-source--debounce-restart fzfa-trace-source command #'fzfa-trace-refresh))

(fzfa-trace-verb (native) stop ()
  (setq fzfa-trace-restarts (1+ fzfa-trace-restarts))
  (fzfa-source--stop fzfa-trace-source))

(defun fzfa-trace--may-look-up-p ()
  "Return non-nil if a frontend would ask the source now."
  (and fzfa-trace-running (not (eq fzfa-trace--swapped (car fzfa-trace--handles)))
       (or (not (fzfa-trace-has-slot-p 'handle)) (fzfa-trace-slot handle fzfa-trace-source))))

(defun fzfa-trace--look-up (query)
  "Ask the source for QUERY, and record what it returns."
  (setq fzfa-trace--last-query query)
  (setq fzfa-trace--outcome
        (fzfa-trace--spell-outcome
         (let ((limit (symbol-value 'fzfa-max-candidates)))
           (if (fboundp 'fzf-native-async-submit)
               (fzfa-trace-call #'fzfa--source-async-out fzfa-trace-source query limit)
             (condition-case nil (fzfa-trace-call #'fzfa--source-async-out fzfa-trace-source query limit) (error 'unavailable))))))
  (fzfa-trace-record result 0 fzfa-trace--outcome))

(fzfa-trace-verb (native) lookup (query)
  (fzfa-trace-unless-idle (((fzfa-trace--may-look-up-p)))
    (fzfa-trace--look-up query)))

(fzfa-trace-verb (native) settle ()
  ;; A frontend asks again for what it asked last, whenever there may be news.
  (let (asked)
    (fzfa-trace-settle
     (lambda ()
       (when (and (or (fzfa-trace-matcher-progress) (not (eq asked (car fzfa-trace--handles))))
                  fzfa-trace--last-query (fzfa-trace--may-look-up-p))
         (setq asked (car fzfa-trace--handles))
         (fzfa-trace--look-up fzfa-trace--last-query))))))

(fzfa-trace-verb (native) hold ()
  (when (fzfa-trace-has-slot-p 'retry-timer)
    (fzfa-trace-set-slot 'retry-timer fzfa-trace-source (run-with-idle-timer 1 t #'ignore)))
  (dolist (slot (seq-filter #'fzfa-trace-has-slot-p '(separator-overlays display-overlays)))
    (fzfa-trace-set-slot slot fzfa-trace-source (list (make-overlay 1 1)))))

(fzfa-trace-verb (native) swap (part)
  (fzfa-trace-unless-idle ((handle (fzfa-trace-slot handle fzfa-trace-source)))
    (if (eq part 'request)
        (fzfa-trace-set-slot 'request-id fzfa-trace-source (+ 1000 (fzfa-trace-slot request-id fzfa-trace-source)))
      (fzfa-trace--stop handle)
      (fzfa-trace-mend-obsolete-failure)
      (dlet ((fzf-native-max-line-length (symbol-value 'fzfa-max-line-length)))
        (fzfa-trace-set-slot 'handle fzfa-trace-source (fzfa-trace-new-handle 0))))
    (setq fzfa-trace--swapped (car fzfa-trace--handles))))

(fzfa-trace-verb (native) clear ()
  (setq fzfa-trace--swapped nil)
  (fzfa--source-clear-request fzfa-trace-source))

(fzfa-trace-verb (native picker) set (option value)
  (set (alist-get option fzfa-trace--options) (pcase value ((or 'none 'false) nil) ('true t) (_ value))))

(defun fzfa-trace-mend-overtaken-spawn ()
  "Stop the newest handle, and give the source the one that overtook it, if any."
  (let* ((newest (car fzfa-trace--handles))
         (sources (or fzfa-trace-sources (list fzfa-trace-source)))
         (held (mapcar (lambda (source) (fzfa-trace-slot handle source)) sources)))
    (fzfa-trace--stop newest)
    (when-let* ((at (seq-position held newest #'eq)))
      (fzfa-trace-set-slot 'handle (nth at sources)
                           (car (seq-difference (mapcar #'fzfa-trace-handle fzfa-trace-running) held #'eq))))))

(defun fzfa-trace-mend-obsolete-failure ()
  "Take stopped handles off the subject's list of reported failures."
  (when (consp (bound-and-true-p fzfa--async-failed-producers))
    (setq fzfa--async-failed-producers
          (seq-filter (lambda (handle) (memq (fzfa-trace-handle-number handle) fzfa-trace-running))
                      fzfa--async-failed-producers))))

(provide 'fzfa-trace-native)
;;; fzfa-trace-native.el ends here
