;;; fzfa-trace-chooser-user.el --- Commands, keys and pauses -*- lexical-binding: t; -*-

;;; Commentary:

;; The chooser's verbs are written in these few moves.  Here each acts at once,
;; in place of the command loop.  In a terminal, fzfa-trace-live-chooser.el has
;; each wait for its turn, so what must follow a move goes in `fzfa-trace--then'.

;;; Code:

(require 'fzfa-trace-worker)

(fzfa-trace-defstate fzfa-trace--news-for-poll nil
  "Non-nil if a command's results have changed since the last pause.")

(defconst fzfa-trace--never (ash 1 40)
  "A virtual time that no trace reaches.")

(defun fzfa-trace--preview-delay ()
  "Return how many seconds a delayed preview waits, which only a long pause lasts."
  2)

(defun fzfa-trace--idle (how-long)
  "Let Emacs be idle.  HOW-LONG is `short' or `long', beside the preview's delay."
  (dolist (timer fzfa-trace--tickers)
    (unless (timer--idle-delay timer)
      (setf (fzfa-trace--due timer) fzfa-trace--never)))
  (fzfa-trace-wait (if (eq how-long 'long) 3000 600) #'fzfa-trace--poll-soon))

(defun fzfa-trace--poll-soon ()
  "If there is news, have the repeating timers fire twice, a throttle apart.
Return t if so.  Any more polls could find nothing, and would only cost time."
  (when (and fzfa-trace--news-for-poll fzfa-trace--tickers)
    (setq fzfa-trace--news-for-poll nil)
    (dolist (delay '(250 500) t)
      (fzfa-trace--start-timer (vector nil 0 0 0 nil #'fzfa-trace-tick nil nil 0 nil) delay))))

(defun fzfa-trace--run-command (function how-long)
  "Call FUNCTION as the command loop would, then be idle for HOW-LONG.
If it quits, so does the step."
  (set-buffer (window-buffer))
  (run-hooks 'pre-command-hook)
  (let ((quit (condition-case nil (ignore (funcall function)) (quit t))))
    (set-buffer (window-buffer))
    (run-hooks 'post-command-hook)
    (if fzfa-trace-input-pending
        (fzfa-trace--run-command (lambda () (setq fzfa-trace-input-pending nil)) how-long)
      (fzfa-trace--idle how-long))
    (when quit
      (signal 'quit nil))))

(defmacro fzfa-trace--command-step (how-long &rest body)
  "Run BODY as a command, then be idle for HOW-LONG."
  (declare (indent 1))
  `(fzfa-trace--run-command (lambda () ,@body) ,how-long))

(defun fzfa-trace--press (key)
  "Call the command that KEY, as `kbd' spells it, has in the current buffer."
  (let* ((keys (fzfa-trace--keys key))
         (last-command-event (aref keys (1- (length keys))))
         (this-command (key-binding keys)))
    (condition-case nil (call-interactively this-command) (quit))))

(defvar fzfa-trace--keys nil
  "An alist of the keys that have been pressed and what `kbd' makes of them.")

(defun fzfa-trace--keys (key)
  "Return the events of KEY, which is a space or as `kbd' spells it."
  (with-memoization (alist-get key fzfa-trace--keys nil nil #'equal)
    (kbd (if (equal key " ") "SPC" key))))

(defun fzfa-trace--key-step (key how-long)
  "Press KEY, then be idle for HOW-LONG."
  (fzfa-trace--command-step how-long (fzfa-trace--press key)))

(defun fzfa-trace--interrupt ()
  "Have a key arrive now.  Its command changes nothing."
  (setq fzfa-trace-input-pending t)
  (when throw-on-input
    (throw throw-on-input t)))

(defun fzfa-trace--in-turn (function)
  "Call FUNCTION, outside any command, once the moves before it are over."
  (funcall function))

(defmacro fzfa-trace--then (&rest body)
  "Run BODY as `fzfa-trace--in-turn' does."
  `(fzfa-trace--in-turn (lambda () ,@body)))

;;;; The user's settings

(defvar fzfa-trace--undo nil
  "Functions that undo the settings of the last picker, newest first.")

(defun fzfa-trace--set-variable (name &rest value)
  "Until the settings are undone, give the variable NAME its VALUE, or none."
  (push (if (boundp name)
            (let ((old (symbol-value name))) (lambda () (set name old)))
          (lambda () (makunbound name)))
        fzfa-trace--undo)
  (if value (set name (car value)) (makunbound name)))

(defun fzfa-trace--set-functions (&rest plist)
  "Until the settings are undone, give each name in PLIST its function."
  (while plist
    (let* ((name (pop plist)) (old (symbol-function name)))
      (push (lambda () (fset name old)) fzfa-trace--undo)
      (fset name (pop plist)))))

(defun fzfa-trace--undo-settings ()
  "Put back the variables and functions that have been set for a picker."
  (while fzfa-trace--undo
    (funcall (pop fzfa-trace--undo))))

(add-hook 'fzfa-trace-leak-hook #'fzfa-trace--undo-settings)

(provide 'fzfa-trace-chooser-user)
;;; fzfa-trace-chooser-user.el ends here
