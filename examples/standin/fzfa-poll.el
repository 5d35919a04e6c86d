;;; fzfa-poll.el --- Notice a command's new results -*- lexical-binding: t; -*-

;;; Commentary:

;; The poller remembers what it has had drawn: the generation of each run.  A
;; source knows nothing of that, and a new run is news because it is another object.

;;; Code:

(require 'fzfa-state)
(require 'seq)

(declare-function fzf-native-async-status "ext:fzf-native")

(defvar fzfa-input-throttle 0.2
  "The least seconds between two publications, once candidates are on show.")

(defun fzfa--generations (sources)
  "Return (RUN . GENERATION) for each of SOURCES whose command answers."
  (seq-keep (lambda (source)
              (when-let* (((fboundp 'fzf-native-async-status))
                          (handle (fzfa--handle source))
                          (run (fzfa-source-work source))
                          (generation (plist-get (fzf-native-async-status handle) :snapshot-generation)))
                (cons run generation)))
            sources))

(defun fzfa--make-poll-fn (sources alive-p refresh first-shown-p &optional schedule)
  "Return a timer function that has the new results of SOURCES drawn.
ALIVE-P says whether the picker owns the minibuffer.  REFRESH redraws it
and returns non-nil if it did.  Once FIRST-SHOWN-P holds, redraws are
throttled.  SCHEDULE gets a function to run later, in place of the tick."
  (let* ((drawn nil)
         (rests-until 0)
         (news (lambda ()
                 (when-let* (((funcall alive-p))
                             ((or (>= (float-time) rests-until) (not (funcall first-shown-p))))
                             (now (fzfa--generations sources))
                             ((seq-some (lambda (entry) (not (eql (cdr entry) (alist-get (car entry) drawn)))) now))
                             ((not (input-pending-p))))
                   now)))
         (draw (lambda ()
                 (when-let* ((now (funcall news))
                             ((funcall refresh))
                             ((funcall alive-p)))
                   (setq drawn now
                         rests-until (+ (float-time) fzfa-input-throttle))))))
    (if schedule
        (lambda () (when (funcall news) (funcall schedule draw)))
      draw)))

(provide 'fzfa-poll)
;;; fzfa-poll.el ends here
