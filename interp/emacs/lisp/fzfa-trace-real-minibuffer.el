;;; fzfa-trace-real-minibuffer.el --- Emacs's own minibuffer, in batch -*- lexical-binding: t; -*-

;;; Commentary:

;; Batch Emacs enters a real minibuffer while a keyboard macro seems to run, so
;; hooks, nesting and the restoring of windows are Emacs's own.  No key is read:
;; everything happens inside the last setup hook.

;;; Code:

(eval-when-compile (require 'cl-lib))

(defconst fzfa-trace--minibuffer-primitives
  (mapcar #'symbol-function '(active-minibuffer-window minibuffer-depth minibufferp))
  "Emacs's own definitions of the functions that the scripted minibuffer replaces.")

(defun fzfa-trace-call-with-real-minibuffer (function)
  "Call FUNCTION with Emacs's own minibuffer in place of the scripted one."
  (cl-letf ((enable-recursive-minibuffers t)
            ((symbol-function 'active-minibuffer-window) (nth 0 fzfa-trace--minibuffer-primitives))
            ((symbol-function 'minibuffer-depth) (nth 1 fzfa-trace--minibuffer-primitives))
            ((symbol-function 'minibufferp) (nth 2 fzfa-trace--minibuffer-primitives)))
    (funcall function)))

(defmacro fzfa-trace-with-real-minibuffer (&rest body)
  "Run BODY with Emacs's own minibuffer in place of the scripted one."
  `(fzfa-trace-call-with-real-minibuffer (lambda () ,@body)))

(defun fzfa-trace-enter-minibuffer (prompt input map before after)
  "Return the value of AFTER in a minibuffer that has PROMPT, INPUT and MAP.
BEFORE and AFTER are called before and after its other setup hooks."
  ;; Only this read may interact.  A prompt of the subject's own is still refused.
  (let ((inhibited inhibit-interaction) (inhibit-interaction nil) (executing-kbd-macro t))
    (catch 'fzfa-trace-exit
      (minibuffer-with-setup-hook (lambda ()
                                    (setq inhibit-interaction inhibited executing-kbd-macro nil)
                                    ;; With no command loop, nothing else ever cuts this list.
                                    (setq buffer-undo-list nil)
                                    (funcall before))
        (minibuffer-with-setup-hook (:append (lambda () (throw 'fzfa-trace-exit (funcall after))))
          (read-from-minibuffer prompt input map nil t))))))

(provide 'fzfa-trace-real-minibuffer)
;;; fzfa-trace-real-minibuffer.el ends here
