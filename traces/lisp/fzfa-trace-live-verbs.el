;;; fzfa-trace-live-verbs.el --- Drive a picker in a real minibuffer -*- lexical-binding: t; -*-

;;; Commentary:

;; The driver of the live model.  A verb either acts at once, as a process
;; filter would, or puts keys on the agenda.  The picker opens through the
;; functions that any caller uses.

;;; Code:

(require 'fzfa-trace-live-child)
(require 'fzfa-trace-live-frontend)
(require 'fzfa-trace-source)

(declare-function fzfa-completing-read "ext:fzfa")
(declare-function fzfa-multi-read "ext:fzfa")
(declare-function fzfa--print "ext:fzfa")

(fzfa-trace-defstate fzfa-trace-live--commands nil
  "For each source, in order, a symbol whose function opens a picker over it.")

(fzfa-trace-defstate fzfa-trace-live--early nil
  "The keys that were typed before the picker opened.")

(fzfa-trace-defstate fzfa-trace-live--requests nil
  "Each call of a producer, newest first, as (STEP QUERY CALLBACK).")

(fzfa-trace-defstate fzfa-trace-live--accepted 'none
  "What the picker returned.")

(fzfa-trace-defstate fzfa-trace-live--overtaker nil
  "The key to be pressed during the next call of the scorer, or nil.")

(fzfa-trace-defstate fzfa-trace-live--notice nil
  "The text that the current step prints, or nil.")

(fzfa-trace-defstate fzfa-trace-live--lent nil
  "The cells of every list that the frontend has been given.")

(fzfa-trace-defstate fzfa-trace-live--reused-at nil
  "The last step in which the subject used one of those cells again.")

(fzfa-trace-defstate fzfa-trace-live-sources nil
  "The subject's own records of the sources, for traces that pin them.")

(defun fzfa-trace-live-input ()
  "Return the line that has been typed in the innermost minibuffer, or `none'."
  (if-let* ((window (active-minibuffer-window)))
      (with-current-buffer (window-buffer window)
        ;; Ivy draws its candidates as text below the input.
        (car (split-string (minibuffer-contents-no-properties) "\n")))
    'none))

(defun fzfa-trace-live--snapshot (source)
  "Return the list that SOURCE has published, without tags and properties."
  (let ((list (fzfa-trace-slot snapshot source)))
    (if (and (proper-list-p list) (seq-every-p #'stringp list))
        (mapcar (lambda (row) (substring-no-properties (fzfa-trace--untag row))) list)
      list)))

(defun fzfa-trace-live--answer (steps list)
  "Give a copy of LIST to each request made in STEPS, which may be `all'."
  (pcase-dolist (`(,step ,_ ,callback) (reverse fzfa-trace-live--requests))
    (when (or (eq steps 'all) (memq step steps))
      (funcall callback (mapcar #'copy-sequence list)))))

(fzfa-trace-define-driver live
  nil
  (unwind-protect (fzfa-trace-live--answer 'all '("late"))
    (fzfa-trace-live-then #'fzfa-trace-live-settle #'fzfa-trace-live-frontend-off #'fzfa-trace-live-child-tidy))
  (input data (fzfa-trace-live-input))
  (depth atom (minibuffer-depth))
  (focus data (if (window-minibuffer-p) 'minibuffer 'other))
  (accepted atom fzfa-trace-live--accepted)
  (asked data (if fzfa-trace-live--requests (cadar fzfa-trace-live--requests) 'none))
  (reused data (if (eql fzfa-trace-live--reused-at fzfa-trace-live-step) 'true 'false))
  (logged data (fzfa-trace-live-take-log))
  (told data (fzfa-trace-told))
  (events log fzfa-trace-events)
  :private
  (snapshots lists (mapcar #'fzfa-trace-live--snapshot fzfa-trace-live-sources))
  (calls data (length fzfa-trace-live--requests)))

;;;; Sources

(defun fzfa-trace-live--plain (object)
  "Return OBJECT for a frame, without the faces that a string has gathered."
  (fzfa-trace-atom (if (stringp object) (substring-no-properties object) object)))

(defun fzfa-trace-live--add-source (name &rest options)
  "Add a source called NAME, which OPTIONS of `fzfa-completing-read' describe."
  (let ((command (make-symbol name)))
    (fset command (lambda ()
                    (apply #'fzfa-completing-read
                           (append options '(:prompt "trace: " :directory "/" :category fzfa-trace :resolve-paths nil)))))
    (setq fzfa-trace-live--commands (append fzfa-trace-live--commands (list command)))))

(defun fzfa-trace-live--produce (query callback)
  "Keep CALLBACK, the way to answer QUERY, for a later step."
  (push (list fzfa-trace-live-step (fzfa-trace-live--plain query) callback) fzfa-trace-live--requests)
  nil)

(fzfa-trace-verb (live) source (name list) (fzfa-trace-live--add-source name :candidates list))
(fzfa-trace-verb (live) producer (name) (fzfa-trace-live--add-source name :candidates #'fzfa-trace-live--produce))
(fzfa-trace-verb (live) deliver (steps list) (fzfa-trace-live--answer steps list))

(fzfa-trace-verb (live) command (name)
  (fzfa-trace-live--add-source name :command (fzfa-trace-live-child-command (length fzfa-trace-live--commands))
                               :directory (fzfa-trace-live-child-folder)))

(fzfa-trace-verb (live) emit (number list rows endings)
  (fzfa-trace-live-child-write number (mapconcat (lambda (row) (concat row "\n")) list) rows endings))

(fzfa-trace-verb (live) exit (number status rows endings)
  (fzfa-trace-live-child-write number status rows endings))

;;;; The user

(fzfa-trace-verb (live) icomplete () (setq fzfa-trace-live-frontend 'icomplete))
(fzfa-trace-verb (live) vertico () (setq fzfa-trace-live-frontend 'vertico))
(fzfa-trace-verb (live) ivy () (setq fzfa-trace-live-frontend 'ivy))
(fzfa-trace-verb (live) helm () (setq fzfa-trace-live-frontend 'helm))

(defun fzfa-trace-live--pick ()
  "Open the picker, and keep what it returns."
  (when fzfa-trace-live--early
    (fzfa-trace-live-interrupt fzfa-trace-live--early))
  (let ((result (if (cdr fzfa-trace-live--commands)
                    (fzfa-multi-read fzfa-trace-live--commands :prompt "trace: ")
                  (funcall (car fzfa-trace-live--commands)))))
    (setq fzfa-trace-live--accepted (if result (fzfa-trace-live--plain result) 'none))))

(fzfa-trace-verb (live) open ()
  (fzfa-trace-live-frontend-on)
  (fzfa-trace-live-call #'fzfa-trace-live--pick))

(fzfa-trace-verb (live) type (text)
  (if (active-minibuffer-window)
      (apply #'fzfa-trace-live-press (mapcar #'string text))
    (setq fzfa-trace-live--early (append fzfa-trace-live--early (mapcar #'string text)))))

(fzfa-trace-verb (live) accept (rows)
  (when (zerop rows)
    ;; Refusing and returning the typed text both choose no candidate.
    (let ((typed (fzfa-trace-live-input)))
      (fzfa-trace-live-then #'fzfa-trace-live-quit-all
                            (lambda () (when (equal fzfa-trace-live--accepted typed) (setq fzfa-trace-live--accepted 'none))))))
  (fzfa-trace-live-press (fzfa-trace-live-frontend-get :accept)))

(fzfa-trace-verb (live) erase (count) (apply #'fzfa-trace-live-press (make-list count "\d")))
(fzfa-trace-verb (live) quit () (fzfa-trace-live-press "\C-g"))
(fzfa-trace-verb (live) nest () (fzfa-trace-live-call (lambda () (read-string "nested: "))))
(fzfa-trace-verb (live) unnest () (fzfa-trace-live-press "\C-m"))
(fzfa-trace-verb (live) leave () (fzfa-trace-live-call (lambda () (other-window 1))))
(fzfa-trace-verb (live) return () (fzfa-trace-live-call (lambda () (select-window (active-minibuffer-window)))))

(fzfa-trace-verb (live) press (key)
  (fzfa-trace-live-press (pcase-exhaustive key ('down "\C-n") ('up "\C-p") ('clear "\e\d"))))

(defun fzfa-trace-live--overtake (press)
  "Call PRESS with a list of the key that waits for the scorer, if one does."
  (when-let* ((key fzfa-trace-live--overtaker))
    (setq fzfa-trace-live--overtaker nil)
    (funcall press (list key))))

(fzfa-trace-verb (live) rush (keys)
  (setq fzfa-trace-live--overtaker (substring keys 1))
  (fzfa-trace-live-then #'fzfa-trace-live-settle
                        (lambda () (fzfa-trace-live--overtake (apply-partially #'apply #'fzfa-trace-live-press))))
  (fzfa-trace-live-press (substring keys 0 1)))

;;;; Messages

(defun fzfa-trace-live--show-notice ()
  "Have the screen searched for the text that this step prints, if any."
  (when fzfa-trace-live--notice
    (redisplay t)
    (fzfa-trace-live-cue :notice fzfa-trace-live--notice)))

(fzfa-trace-verb (live) print (text from)
  (let ((fzfa-trace-live--notice text))
    (let ((fzfa-trace-printing t))
      (with-current-buffer (fzfa-trace-buffer from)
        (fzfa--print "%s" text)))
    (fzfa-trace-live--show-notice)
    ;; A message stays until the next key, where it would be taken for a candidate.
    (message nil)))

;;;; Watching the subject

(defun fzfa-trace-live--note-use (list &optional lend)
  "Note whether the subject's LIST has cells that were lent.  If LEND, lend it."
  (let ((cell list) (lent fzfa-trace-live--lent))
    (dotimes (_ (safe-length list))
      (cond ((memq cell lent) (setq fzfa-trace-live--reused-at fzfa-trace-live-step))
            (lend (push cell fzfa-trace-live--lent)))
      (setq cell (cdr cell))))
  list)

(defun fzfa-trace-live-filter-table (table filter)
  "Return a completion table like TABLE, whose lists pass through FILTER."
  (if (functionp table)
      (lambda (&rest arguments)
        (let ((answer (apply table arguments)))
          (if (and (eq (nth 2 arguments) t) (listp answer)) (funcall filter answer) answer)))
    table))

(fzfa-trace-defstate fzfa-trace-live-offer (lambda (list) (fzfa-trace-live--note-use list t))
  "The function through which each list passes on its way to the frontend.")

(defun fzfa-trace-live--install-watches ()
  "Watch the calls that verbs and fields are about."
  (when (fboundp 'fzfa-make-source)
    (fzfa-trace-replace fzfa-make-source (&rest arguments)
      (car (last (setq fzfa-trace-live-sources (append fzfa-trace-live-sources (list (apply original arguments))))))))
  (fzfa-trace-replace completing-read (prompt table &rest arguments)
    (apply original prompt (fzfa-trace-live-filter-table table fzfa-trace-live-offer) arguments))
  (fzfa-trace-replace fzf-native-score-all (list &rest arguments)
    (fzfa-trace-live--overtake #'fzfa-trace-live-interrupt)
    (apply original (fzfa-trace-live--note-use list) arguments))
  (fzfa-trace-replace message (format-string &rest arguments)
    (when fzfa-trace-printing
      (apply #'fzfa-trace--message format-string arguments))
    (apply original format-string arguments))
  (fzfa-trace-replace minibuffer-message (text &rest arguments)
    (apply #'fzfa-trace--minibuffer-message text arguments)
    (apply original text arguments))
  ;; Whoever pauses for the user to read something, the screen is read at once.
  (fzfa-trace-replace sit-for (_seconds &optional no-display)
    (fzfa-trace-live--show-notice)
    (funcall original 0 no-display)))

(add-hook 'fzfa-trace-live-install-hook #'fzfa-trace-live--install-watches)

(provide 'fzfa-trace-live-verbs)
;;; fzfa-trace-live-verbs.el ends here
