;;; fzfa-trace-live.el --- Answer requests in a terminal Emacs -*- lexical-binding: t; -*-

;;; Commentary:

;; The command loop, the minibuffer, timers and redisplay are Emacs's own.  A
;; request is that of a batch worker, for one trace.  It comes through a file,
;; and a key announces it.

;;; Code:

(require 'fzfa-trace-live-agenda)

(defconst fzfa-trace-live--options
  `((enable-recursive-minibuffers . t) (max-mini-window-height . ,fzfa-trace-live-height)
    (history-length . 0) (kill-ring-max . 1) (echo-keystrokes . 0) (ring-bell-function . ignore)
    (inhibit-startup-screen . t) (initial-scratch-message) (auto-save-default) (auto-save-list-file-prefix)
    (auto-save-timeout) (auto-save-interval . 0)
    ;; With a value here, undo starts no timer that would count as a leak.
    (undo-auto-current-boundary-timer . t)
    (mode-line-format . "==== MODE LINE ===="))
  "The options of a live Emacs, besides `fzfa-trace--pinned-options'.")

(defun fzfa-trace-live--frame ()
  "Add the frame of a step that has settled, and have its screen read."
  (redisplay t)
  (fzfa-trace-observe fzfa-trace-live-outcome)
  (setq fzfa-trace-live-outcome 'none)
  (fzfa-trace-live-cue))

(defun fzfa-trace-live--next-action ()
  "Begin the next of `fzfa-trace-actions', if there is one."
  (pcase (pop fzfa-trace-actions)
    (`(:call ,function)
     (fzfa-trace-live-then #'fzfa-trace-live-settle #'fzfa-trace-live--next-action)
     (fzfa-trace-live-attempt (funcall function)))
    (`(,id ,verb . ,arguments)
     (fzfa-trace-begin (setq fzfa-trace-step id))
     (setq fzfa-trace-live-step (1+ fzfa-trace-live-step))
     (fzfa-trace-live-then #'fzfa-trace-live-settle #'fzfa-trace-live--frame #'fzfa-trace-live--next-action)
     (fzfa-trace-unpack arguments)
     (fzfa-trace-live-attempt (apply (alist-get verb fzfa-trace--handlers) arguments)))))

(defun fzfa-trace-live--finish ()
  "Take stock of what the trace has left, and answer the request."
  (fzfa-trace-clear-leaks)
  (fzfa-trace-live--frame)
  (let ((history (cons fzfa-trace--triggered (reverse fzfa-trace--history))))
    (fzfa-trace-repair)
    (fzfa-trace-audit)
    (fzfa-trace-boot-reply (fzfa-trace-print (or fzfa-trace-driver-error (list (fzfa-trace-take-table) history))))))

(defun fzfa-trace-live--replay (model pins defect definition actions)
  "Put the ACTIONS of MODEL on the agenda, broken by DEFECT and DEFINITION.
PINS is for `fzfa-trace-pins'."
  (let ((driver (alist-get model fzfa-trace--drivers)))
    (fzfa-trace-reset)
    (fzfa-trace-break defect definition)
    (setq fzfa-trace--observer (nth 1 driver) fzfa-trace--handlers (fzfa-trace-handlers model)
          fzfa-trace-driver-error nil
          fzfa-trace-actions actions fzfa-trace-pins pins)
    (message nil)
    (fzfa-trace-live-take-log)
    (fzfa-trace-live-then (lambda () (fzfa-trace-live-attempt (funcall (nth 2 driver))))
                          #'fzfa-trace-live--frame #'fzfa-trace-live--next-action
                          #'fzfa-trace-begin-teardown #'fzfa-trace-live-quit-all
                          (lambda () (fzfa-trace-live-attempt (funcall (nth 3 driver))))
                          #'fzfa-trace-live-settle #'fzfa-trace-live--finish)))

(defun fzfa-trace-live--take-request ()
  "Answer the request that waits, or start to."
  (let ((line (with-temp-buffer (insert-file-contents-literally "/dev/fd/3") (buffer-string))))
    (condition-case problem
        (pcase-exhaustive (read line)
          (`(hello ,needs) (fzfa-trace-boot-reply (fzfa-trace-print (fzfa-trace--hello needs))))
          (`(replay . ,request) (apply #'fzfa-trace-live--replay request)))
      (error (fzfa-trace-repair)
             (fzfa-trace-boot-reply (fzfa-trace-print (concat "the adapter failed: " (error-message-string problem))))))))

(defun fzfa-trace-live-command ()
  "Do what the trace has asked for, or else take the next request."
  (interactive)
  (if-let* ((errand fzfa-trace-live--errand))
      (progn (setq fzfa-trace-live--errand nil)
             (fzfa-trace-live-attempt (funcall errand)))
    (fzfa-trace-live--take-request)))

(defun fzfa-trace-live-serve ()
  "Set Emacs up, and answer the first request once its command loop runs."
  (pcase-dolist (`(,name . ,value) (append fzfa-trace--pinned-options fzfa-trace-live--options))
    (set-default name value))
  (fzfa-trace-pin-options)
  (dolist (mode '(menu-bar-mode global-eldoc-mode show-paren-mode))
    (funcall mode -1))
  ;; As the quit character, C-g is a signal, and what it does depends on the instant it arrives.
  (set-quit-char ?\C-\\)
  (global-set-key fzfa-trace-live-command-key #'fzfa-trace-live-command)
  (fzfa-trace-live-agenda-install)
  (fzfa-trace-make-buffers)
  (run-hooks 'fzfa-trace-live-install-hook)
  (fzfa-trace-live-then #'fzfa-trace-leaks-install #'fzfa-trace-isolate-install #'fzfa-trace-live--take-request))

(provide 'fzfa-trace-live)
;;; fzfa-trace-live.el ends here
