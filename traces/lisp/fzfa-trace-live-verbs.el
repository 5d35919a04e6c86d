;;; fzfa-trace-live-verbs.el --- Drive a picker in a real minibuffer -*- lexical-binding: t; -*-

;;; Commentary:

;; The driver of the live model.  A verb either acts at once, as a process
;; filter would, or puts keys on the agenda.

;;; Code:

(require 'fzfa-trace-live-agenda)
(require 'fzfa-trace-live-frontend)
(require 'fzfa-trace-picker)

(declare-function fzfa--read "ext:fzfa")

(fzfa-trace-defstate fzfa-trace-live-outcome 'none
  "How the current step has ended, for the field raised.")

(fzfa-trace-defstate fzfa-trace-live--accepted 'none
  "What the picker returned.")

(fzfa-trace-defstate fzfa-trace-live--overtaker nil
  "The key to be pressed during the next call of the scorer, or nil.")

(fzfa-trace-defstate fzfa-trace-live--notice nil
  "The text that the current step prints, or nil.")

(defmacro fzfa-trace-live-attempt (&rest body)
  "Run BODY.  If it does not return, keep how it ended for this step's frame."
  `(let ((outcome (let ((signal-hook-function #'fzfa-trace--note-signal)
                        (standard-output #'fzfa-trace--note-output))
                    (fzfa-trace-outcome (condition-case nil (progn ,@body)
                                          (minibuffer-quit (signal 'quit nil)))))))
     (unless (eq outcome 'none)
       (setq fzfa-trace-live-outcome outcome))))

(defun fzfa-trace-live--plain (candidate)
  "Return CANDIDATE without its source tag and the properties that scorers add."
  (if (stringp candidate)
      (substring-no-properties (string-trim-right candidate "[\U00100000-\U0010FFFF]"))
    candidate))

(defun fzfa-trace-live--plain-list (list)
  "Return a copy of LIST with plain candidates, unless it is not a proper list."
  (if (proper-list-p list) (mapcar #'fzfa-trace-live--plain list) list))

(defun fzfa-trace-live--input ()
  "Return the line that has been typed in the innermost minibuffer, or `none'."
  (if-let* ((window (active-minibuffer-window)))
      (with-current-buffer (window-buffer window)
        ;; Ivy draws its candidates as text below the input.
        (car (split-string (minibuffer-contents-no-properties) "\n")))
    'none))

(defun fzfa-trace-live-take-log ()
  "Return the lines of the message log, and empty it."
  (with-current-buffer (messages-buffer)
    (prog1 (split-string (buffer-substring-no-properties (point-min) (point-max)) "\n" t)
      (let ((inhibit-read-only t)) (erase-buffer)))))

(fzfa-trace-define-driver live
  nil
  (fzfa-trace-answer-late)
  (input data (fzfa-trace-live--input))
  (depth atom (minibuffer-depth))
  (accepted atom fzfa-trace-live--accepted)
  (snapshots lists (mapcar #'fzfa-trace-live--plain-list (fzfa-trace-each-source snapshot)))
  (calls atom fzfa-trace-producer-calls)
  (asked atom (fzfa-trace-live--plain fzfa-trace-asked))
  (logged data (fzfa-trace-live-take-log))
  (events log fzfa-trace-events))

(defun fzfa-trace-live--picker-verb (name)
  "Return the picker model's action for the verb NAME."
  (alist-get name (alist-get 'picker fzfa-trace--verbs)))

(dolist (name '(source producer deliver))
  (setf (alist-get name (alist-get 'live fzfa-trace--verbs)) (fzfa-trace-live--picker-verb name)))

(fzfa-trace-verb (live) icomplete () (setq fzfa-trace-live-frontend 'icomplete))
(fzfa-trace-verb (live) vertico () (setq fzfa-trace-live-frontend 'vertico))
(fzfa-trace-verb (live) ivy () (setq fzfa-trace-live-frontend 'ivy))

(fzfa-trace-verb (live) open ()
  (fzfa-trace-live-frontend-on)
  (fzfa-trace-live-call
   (lambda () (setq fzfa-trace-live--accepted (fzfa-trace-live--plain (fzfa--read fzfa-trace-specs :prompt "trace: "))))))

(fzfa-trace-verb (live) type (text) (apply #'fzfa-trace-live-press (mapcar #'string text)))
(fzfa-trace-verb (live) erase (count) (apply #'fzfa-trace-live-press (make-list count "\d")))
(fzfa-trace-verb (live) accept () (fzfa-trace-live-press (fzfa-trace-live-frontend-get :accept)))
(fzfa-trace-verb (live) quit () (fzfa-trace-live-press "\C-g"))
(fzfa-trace-verb (live) nest () (fzfa-trace-live-call (lambda () (read-string "nested: "))))
(fzfa-trace-verb (live) unnest () (fzfa-trace-live-press "\C-m"))

(fzfa-trace-verb (live) press (key)
  (fzfa-trace-live-press (pcase-exhaustive key ('down "\C-n") ('up "\C-p") ('clear "\e\d"))))

(defun fzfa-trace-live--overtake ()
  "Have the key that waits for the scorer pressed.  Return nil if none waits."
  (when-let* ((key fzfa-trace-live--overtaker))
    (setq fzfa-trace-live--overtaker nil)
    (fzfa-trace-live-press-now key)
    t))

(fzfa-trace-verb (live) rush (keys)
  (setq fzfa-trace-live--overtaker (substring keys 1))
  (fzfa-trace-live-then #'fzfa-trace-live--overtake)
  (fzfa-trace-live-press (substring keys 0 1)))

(defun fzfa-trace-live--show-notice ()
  "Have the screen searched for the text that this step prints, if any."
  (when fzfa-trace-live--notice
    (redisplay t)
    (fzfa-trace-live-cue :notice fzfa-trace-live--notice)))

(fzfa-trace-verb (live) print (text from)
  (let ((fzfa-trace-live--notice text))
    (funcall (fzfa-trace-live--picker-verb 'print) text from)
    (fzfa-trace-live--show-notice)
    ;; A message stays until the next key, where it would be taken for a candidate.
    (message nil)))

(defun fzfa-trace-live-verbs-install ()
  "Watch the calls that verbs and fields are about."
  (fzfa-trace-replace fzfa-make-source (&rest arguments)
    (car (last (setq fzfa-trace-sources (nconc fzfa-trace-sources (list (apply original arguments)))))))
  (fzfa-trace-replace fzf-native-score-all (&rest arguments)
    (when (fzfa-trace-live--overtake)
      (while (not (input-pending-p))))
    (apply original arguments))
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

(provide 'fzfa-trace-live-verbs)
;;; fzfa-trace-live-verbs.el ends here
