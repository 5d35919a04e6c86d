;;; fzfa-trace-picker.el --- Drive one whole picker -*- lexical-binding: t; -*-

;;; Commentary:

;; The driver of the picker model: scripted frontends in a scripted minibuffer.
;; The actions after `open' run inside the picker's `completing-read'.

;;; Code:

(require 'fzfa-trace-message)
(require 'fzfa-trace-native)

(declare-function fzfa--read "ext:fzfa")
(declare-function ivy--insert-prompt "ext:ivy")
(defvar ivy-last)
(defvar ivy-pre-prompt-function)
(defvar ivy-text)
(defvar vertico--input)
(defvar fzfa-prompt-function)

(fzfa-trace-defstate fzfa-trace--frontend 'vertico
  "The frontend that is played.")

(fzfa-trace-defstate fzfa-trace--line nil
  "The command line on show, or nil.")

(fzfa-trace-defstate fzfa-trace--query ""
  "The query that the user has typed.")

(fzfa-trace-defstate fzfa-trace--second-picker nil
  "Non-nil while the nested minibuffer belongs to another picker.")

(defvar fzfa-trace--called nil
  "Non-nil until the call of the picker returns.")

(fzfa-trace-defstate fzfa-trace--open nil
  "Non-nil while the picker's minibuffer is open.")

(fzfa-trace-defstate fzfa-trace--asked nil
  "The input for which the frontend last got an answer.")

(fzfa-trace-defstate fzfa-trace--fresh nil
  "Non-nil until the frontend has changed the list that it holds.")

(fzfa-trace-defstate fzfa-trace--counts 'none
  "The counts that the prompt last showed.")

(fzfa-trace-defstate fzfa-trace--away nil
  "The window that the user has selected in place of the picker's, or nil.")

(defun fzfa-trace--input ()
  "Return the text in the minibuffer, having told Ivy of it."
  (setq ivy-text (if fzfa-trace--line (concat "#" fzfa-trace--line "#" fzfa-trace--query) fzfa-trace--query)))

(defun fzfa-trace--receive (list)
  "Have the frontend hold LIST, and record that it draws it."
  (unless (and (proper-list-p list) (not (memq nil (mapcar #'stringp list))))
    (error "The frontend was given %s, which is no list of strings" (fzfa-trace-describe list)))
  (setq fzfa-trace-result list fzfa-trace--fresh t)
  (fzfa-trace-record draw (fzfa-trace-candidates list) (fzfa-trace-role)))

(defun fzfa-trace--ask-table ()
  "Ask the table for the input's candidates, and keep them as a frontend does."
  (let ((input (fzfa-trace--input)))
    (fzfa-trace--receive (funcall fzfa-trace-table input nil t))
    (setq fzfa-trace--asked input)
    (when (and (bound-and-true-p ivy-mode) (fzfa-trace--owned-p))
      (ivy--insert-prompt))
    (setq-local vertico--input input completion-all-sorted-completions (list input))))

(defun fzfa-trace--pull (cached)
  "Redraw as a frontend that asks the table does, unless it has CACHED the list."
  (setq fzfa-trace-refreshes (1+ fzfa-trace-refreshes))
  (unless cached
    (fzfa-trace-seam 'frontend)
    (fzfa-trace--ask-table)))

(defun fzfa-trace--install-frontends ()
  "Define what fzfa uses of Vertico, icomplete and Ivy."
  (dolist (variable '((vertico--index 0) (vertico--input nil) (ivy--index 0) (ivy-text "") (ivy--actions-list nil)
                      (ivy-last nil) (ivy-pre-prompt-function nil)))
    (eval `(defvar ,@variable) t))
  (with-no-warnings (make-variable-buffer-local 'vertico--input))
  (fset 'vertico--exhibit (lambda () (fzfa-trace--pull (equal vertico--input (fzfa-trace--input)))))
  (fset 'icomplete-exhibit (lambda () (fzfa-trace--pull (equal (car completion-all-sorted-completions) (fzfa-trace--input)))))
  (fset 'ivy-state-dynamic-collection (lambda (state) (aref state 0)))
  (fset 'ivy--exhibit #'ignore)
  (fset 'ivy--insert-prompt (lambda () (when ivy-pre-prompt-function (funcall ivy-pre-prompt-function))))
  (fset 'ivy--set-candidates
        (lambda (candidates)
          (setq fzfa-trace-refreshes (1+ fzfa-trace-refreshes))
          (unless (equal fzfa-trace--asked ivy-text)
            (setq fzfa-trace--asked nil))
          (fzfa-trace--receive candidates)
          (fzfa-trace-seam 'frontend))))

(add-hook 'fzfa-trace-install-hook #'fzfa-trace--install-frontends)

(defun fzfa-trace--come-back ()
  "Select the minibuffer's window again, if the user has left it."
  (when fzfa-trace--away
    (select-window fzfa-trace--window)
    (delete-window fzfa-trace--away)
    (setq fzfa-trace--away nil)))

(defun fzfa-trace--owned-p ()
  "Return non-nil if the picker has the active minibuffer."
  (and fzfa-trace--open (not (cdr fzfa-trace--minibuffers)) (not fzfa-trace-other-frame)))

(defun fzfa-trace--in-minibuffer ()
  "Open a minibuffer, add that step's frame, and run actions until it is left."
  (let ((depth (length fzfa-trace--minibuffers)))
    (with-current-buffer (fzfa-trace-open-minibuffer)
      (unwind-protect
          (progn
            (run-hooks 'minibuffer-setup-hook)
            (fzfa-trace-observe 'none)
            (pcase (fzfa-trace-linger)
              ('accept fzfa-trace--query)
              ('error (signal 'fzfa-trace-injected nil))
              (_ (signal 'quit nil))))
        (fzfa-trace--come-back)
        (while (length> fzfa-trace--minibuffers depth)
          (fzfa-trace-close-minibuffer))))))

(defun fzfa-trace--recorded-filter ()
  "Return the filter in the picker's replay record, or an empty string."
  (let ((record (seq-find (lambda (record) (equal (plist-get record :prompt) fzfa-trace-prompt))
                          (bound-and-true-p fzfa--sessions))))
    (if (and record (not fzfa-trace--called))
        (fzfa-trace-atom (seq-some (lambda (source) (plist-get source :initial-input)) (plist-get record :sources)))
      "")))

(fzfa-trace-define-backend-driver picker
  nil
  (fzfa-trace-answer-late)
  (result list fzfa-trace-result)
  (calls atom fzfa-trace-producer-calls)
  (counts data fzfa-trace--counts)
  (told data (fzfa-trace-told))
  :private
  (events log fzfa-trace-events)
  (snapshots lists (fzfa-trace-each-source snapshot))
  (kept lists (fzfa-trace-each-source last-result))
  (matched data (mapcar #'fzfa-trace-atom (fzfa-trace-each-source filtered)))
  (totals data (mapcar #'fzfa-trace-atom (fzfa-trace-each-source total)))
  (commits data (fzfa-trace-commits))
  (asked atom fzfa-trace-asked)
  (queued atom (length fzfa-trace-queue))
  (recorded data (fzfa-trace--recorded-filter)))

;;;; Before the picker opens

(defun fzfa-trace--position-of (name)
  "Return the position of the source NAME."
  (seq-position fzfa-trace-specs name (lambda (spec name) (equal (plist-get spec :name) name))))

(fzfa-trace-verb (picker) frontend (name) (setq fzfa-trace--frontend name))
(fzfa-trace-verb (picker) source (name list) (fzfa-trace-add-source name :candidates list))

(fzfa-trace-verb (picker) producer (name)
  (let ((position (length fzfa-trace-specs)))
    (fzfa-trace-add-source name :candidates (lambda (query callback) (fzfa-trace-produce query callback position)))))

(fzfa-trace-verb (picker) command (name)
  (setq fzfa-trace-commands (nconc fzfa-trace-commands (list (cons name (length fzfa-trace-specs)))))
  (fzfa-trace-add-source name :command name))

(defun fzfa-trace--record-call (position)
  "Record a call of the picker, narrowed to the source at POSITION, if any."
  (fzfa-trace-record call fzfa-trace--frontend (or position (if (cdr fzfa-trace-specs) -1 0)) (or fzfa-trace--line 'none))
  (seq-do-indexed (lambda (spec at)
                    (let ((given (plist-get spec :candidates)))
                      (cond ((plist-get spec :command) (fzfa-trace-record offer at 'command nil))
                            ((functionp given) (fzfa-trace-record offer at 'producer nil))
                            (t (fzfa-trace-record offer at 'list (fzfa-trace-candidates given))))))
                  fzfa-trace-specs))

(defun fzfa-trace--note-counts (decorate data)
  "Keep the counts in DATA if they are the picker's, and call DECORATE with it."
  (when (fzfa-trace--owned-p)
    (setq fzfa-trace--counts (list (fzfa-trace-atom (plist-get data :filtered)) (fzfa-trace-atom (plist-get data :total)))))
  ;; With nil, Ivy would keep its own counts and never ask again.
  (or (funcall decorate data) ""))

(defun fzfa-trace--call-picker-at (position)
  "Call the picker, narrowed to the source at POSITION if that is given."
  (let ((fzfa-trace--called t)
        (fzfa-trace-specs (copy-sequence fzfa-trace-specs))
        (fzfa-prompt-function (apply-partially #'fzfa-trace--note-counts (bound-and-true-p fzfa-prompt-function)))
        (ivy-last (vector (eq fzfa-trace--frontend 'ivy))))
    (when position
      (setf (nth position fzfa-trace-specs) `(:display full ,@(nth position fzfa-trace-specs))))
    (apply #'fzfa-trace-read
           (lambda ()
             (setq fzfa-trace-spawner (or position fzfa-trace-spawner))
             (fzfa-trace-record prompt)
             (unwind-protect (progn (setq fzfa-trace--open t) (fzfa-trace--in-minibuffer))
               (setq fzfa-trace--open nil)))
           (and position (list :narrow-idx position)))))

(fzfa-trace-verb (picker) open (&optional editing)
  (fzfa-trace-unless-idle (((not (or fzfa-trace--minibuffers fzfa-trace-other-frame))))
    (set (pcase fzfa-trace--frontend ((or 'ivy 'static-ivy) 'ivy-mode) ('icomplete 'icomplete-mode) (_ 'vertico-mode)) t)
    (let ((position (and editing (fzfa-trace--position-of editing))))
      (setq fzfa-trace--line (and editing (if (assoc editing fzfa-trace-commands) editing ""))
            fzfa-trace--query "" fzfa-trace--asked nil fzfa-trace--counts 'none fzfa-trace--fresh nil
            fzfa-trace-result nil fzfa-trace-table nil fzfa-trace-sources nil fzfa-trace-spawner fzfa-trace-commands)
      (fzfa-trace--input)
      (fzfa-trace--record-call position)
      (fzfa-trace--call-picker-at position))))

;;;; The user

(defmacro fzfa-trace--in-picker (&rest body)
  "Run BODY in the picker's window, or skip the step if that is not in front."
  `(fzfa-trace-unless-idle (((fzfa-trace--owned-p)))
     (fzfa-trace--come-back)
     (set-buffer (car fzfa-trace--minibuffers))
     ,@body))

(fzfa-trace-verb (picker) type (query) (fzfa-trace--in-picker (setq fzfa-trace--query query) (fzfa-trace--input)))
(fzfa-trace-verb (picker) lookup (query) (fzfa-trace--in-picker (setq fzfa-trace--query query) (fzfa-trace--ask-table)))
(fzfa-trace-verb (picker) edit (line) (fzfa-trace--in-picker (setq fzfa-trace--line line) (fzfa-trace--ask-table)))
(fzfa-trace-verb (picker) close (how) (fzfa-trace--in-picker (throw 'fzfa-trace-leave how)))

(fzfa-trace-verb (picker) leave ()
  (fzfa-trace--in-picker
   (setq fzfa-trace--away (split-window))
   (set-window-buffer fzfa-trace--away (fzfa-trace-buffer 'other))
   (select-window fzfa-trace--away)))

(fzfa-trace-verb (picker) nest (kind)
  (fzfa-trace-unless-idle (((if fzfa-trace--open (fzfa-trace--owned-p) (not (or fzfa-trace--minibuffers fzfa-trace-other-frame)))))
    (when (eq fzfa-trace--inside 'none)
      (fzfa-trace--come-back))
    (pcase kind
      ('plain (fzfa-trace-open-minibuffer))
      ('frame (setq fzfa-trace-other-frame t))
      (_ (let ((completing-read-function (lambda (&rest _) (fzfa-trace--in-minibuffer))))
           (setq fzfa-trace--second-picker t)
           (fzfa--read (list (list :name "nested" :candidates (list "nested"))) :prompt "nested: "))))))

(fzfa-trace-verb (picker) unnest ()
  (fzfa-trace-unless-idle (((or fzfa-trace-other-frame (length> fzfa-trace--minibuffers (if fzfa-trace--open 1 0))))
                           ((or (not fzfa-trace--second-picker) (eq fzfa-trace--inside 'none))))
    (cond (fzfa-trace-other-frame (setq fzfa-trace-other-frame nil))
          (fzfa-trace--second-picker
           (setq fzfa-trace--second-picker nil)
           (throw 'fzfa-trace-leave 'accept))
          (t (fzfa-trace-close-minibuffer)))))

;;;; The background

(fzfa-trace-verb (picker) deliver (label list &optional name)
  (fzfa-trace-deliver label list (and name (fzfa-trace--position-of name))))

(fzfa-trace-verb (picker) print (text from)
  (fzfa-trace-unless-idle (((or (not (eq from 'owner)) (fzfa-trace--owned-p))))
    (fzfa-trace-print-from text from)))

(fzfa-trace-verb (picker) poll ()
  ;; A subject may poll from a timer that sets itself again.
  (if fzfa-trace--tickers (fzfa-trace-tick) (or (fzfa-trace-pass-moment) (fzfa-trace-pass fzfa-trace-moment))))

(fzfa-trace-verb (picker) settle ()
  (fzfa-trace-settle
   (lambda ()
     (or (when (and (fzfa-trace--owned-p) (not (equal fzfa-trace--asked (fzfa-trace--input))))
           (with-selected-window fzfa-trace--window (fzfa-trace--ask-table))
           t)
         (fzfa-trace-matcher-progress)))))

(provide 'fzfa-trace-picker)
;;; fzfa-trace-picker.el ends here
