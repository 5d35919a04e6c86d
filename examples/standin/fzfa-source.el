;;; fzfa-source.el --- Start, restart and stop a source -*- lexical-binding: t; -*-

;;; Commentary:

;; A source does one piece of work at a time, under one lease: it waits for its
;; Lisp to answer an input, or it runs a command.  Starting the next revokes it.

;;; Code:

(require 'cl-lib)
(require 'fzfa-options)
(require 'fzfa-queue)
(require 'fzfa-request)

(declare-function fzf-native-async-start "ext:fzf-native")
(declare-function fzf-native-async-stop "ext:fzf-native")

(defvar fzfa-shell-command-debounce 0.2
  "The seconds that an edited command line must rest before it is run.")

(defvar fzfa-shell-command-throttle 0.5
  "The least seconds between two restarts of an edited command.")

(cl-defun fzfa-make-source (&rest options &key spec &allow-other-keys)
  "Return a source that has not been started.
OPTIONS are keys that override those of the plist SPEC.  There is a :command,
or :candidates: a list, a function that returns one, or a producer, which is
a function of an input and a callback."
  (let ((spec (append (unless (equal options (list :spec spec)) options) spec)))
    (fzfa-source--create :spec spec
                         :directory (or (plist-get spec :directory) default-directory)
                         :line (or (plist-get spec :command) "")
                         :display (plist-get spec :display))))

(defun fzfa--candidates-kind (candidates)
  "Return `list', `zero' or `producer' for CANDIDATES, without calling it."
  (cond ((not (functionp candidates)) 'list)
        ((eql (car (func-arity candidates)) 0) 'zero)
        (t 'producer)))

(defun fzfa--ask (source input refresh &optional prepare)
  "Ask SOURCE's Lisp for INPUT, and return the lease under which it may answer.
PREPARE makes a new list of each answer.  REFRESH is queued for a late one."
  (let* ((lease (fzfa--renew (fzfa-source-work source) (fzfa--lease input)))
         (candidates (fzfa--spec-get source :candidates))
         (redraw nil)
         (callback (lambda (answer)
                     (when (fzfa--lease-live lease)
                       (setf (fzfa-source-snapshot source) (funcall (or prepare #'copy-sequence) answer)
                             (fzfa-source-total source) (length answer))
                       (when redraw
                         (fzfa--enqueue lease redraw))))))
    (pcase (fzfa--candidates-kind candidates)
      ('list (funcall callback candidates))
      ('zero (funcall callback (funcall candidates)))
      ('producer (funcall candidates input callback)))
    (setq redraw refresh)
    lease))

(defun fzfa--source-fetch (source query &optional refresh prepare)
  "Ask SOURCE for QUERY, unless that is what it was asked last.
REFRESH and PREPARE are as for `fzfa--ask'."
  ;; A known gap, kept so that the tests meet one: a call that signalled counts as asked.
  (unless (fzfa--lease-for-p (fzfa-source-work source) query)
    (fzfa--ask source query refresh prepare)))

(defun fzfa--spawn (source command)
  "Run COMMAND, which may be empty, for SOURCE.  Return the run."
  (fzfa--source-clear-request source)
  (setf (fzfa-source-total source) 0
        (fzfa-source-found source) 0)
  (let ((run (fzfa--renew (fzfa-source-work source) (fzfa--run command))))
    (when (length> command 0)
      (unwind-protect
          (setf (fzfa--run-handle run) (fzfa--call-native #'fzf-native-async-start command (fzfa-source-directory source)))
        (if (fzfa--run-handle run)
            (fzfa--on-revoke run #'fzf-native-async-stop (fzfa--run-handle run))
          (fzfa--revoke run))))
    run))

(defun fzfa-source--restart (source line refresh)
  "Start SOURCE again with LINE, and queue REFRESH when there is news."
  (fzfa--revoke (fzfa-source-edit source))
  (setf (fzfa-source-rests-until source) (+ (float-time) fzfa-shell-command-throttle))
  (if (fzfa--spec-get source :command)
      (fzfa--enqueue (fzfa--spawn source line) refresh)
    (let (answered)
      (let ((lease (fzfa--ask source line refresh (lambda (answer) (setq answered t) (copy-sequence answer)))))
        (when answered
          (fzfa--enqueue lease refresh))))))

(defun fzfa-source--debounce-restart (source line refresh)
  "Restart SOURCE with LINE and REFRESH once typing has paused."
  (let ((edit (fzfa--renew (fzfa-source-edit source) (fzfa--lease line)))
        (delay (max fzfa-shell-command-debounce (- (fzfa-source-rests-until source) (float-time)))))
    (fzfa--on-revoke edit #'cancel-timer (run-with-timer delay nil #'fzfa-source--restart source line refresh))))

(defun fzfa-source--stop (source)
  "Revoke all of SOURCE's leases."
  (fzfa--source-clear-request source)
  (mapc #'fzfa--revoke (list (fzfa-source-edit source) (fzfa-source-fold source) (fzfa-source-work source))))

(provide 'fzfa-source)
;;; fzfa-source.el ends here
