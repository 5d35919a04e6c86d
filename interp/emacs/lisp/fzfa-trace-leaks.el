;;; fzfa-trace-leaks.el --- Find and clear what a trace leaves behind -*- lexical-binding: t; -*-

;;; Commentary:

;; One inventory for every model.  Overlays, hooks and advice have no global
;; list, so the functions that make them keep one.

;;; Code:

(require 'fzfa-trace-minibuffer)
(require 'fzfa-trace-settle)

(defvar fzfa-trace-leak-hook nil
  "Run after each trace, to record leaks of other kinds with `fzfa-trace-leak'.")

(defvar fzfa-trace--standing-buffers nil
  "The buffers that are no trace's doing.")

(defvar fzfa-trace--standing-timers nil
  "Emacs's own timers, timed and idle.")

(fzfa-trace-defstate fzfa-trace--overlays nil
  "The overlays made in this trace.")

(fzfa-trace-defstate fzfa-trace--hooks nil
  "The (HOOK . FUNCTION) pairs added globally in this trace.")

(fzfa-trace-defstate fzfa-trace--advice nil
  "The (SYMBOL . FUNCTION) pairs of advice added in this trace.")

(defconst fzfa-trace--emacs-buffers
  "\\` ?\\*\\(?:code-conver\\|Echo Area\\|Minibuf-\\|string-pixel\\|work\\*\\|Messages\\*\\)"
  "Matches the names of the buffers that Emacs makes when it first needs them.")

(defun fzfa-trace-leaks-install ()
  "Start keeping track of resources."
  (setq fzfa-trace--standing-buffers (buffer-list)
        fzfa-trace--standing-timers (append timer-list timer-idle-list))
  (fzfa-trace-replace make-overlay (&rest arguments)
    (car (push (apply original arguments) fzfa-trace--overlays)))
  (fzfa-trace-replace add-hook (hook function &optional depth local)
    (unless (or local load-in-progress (and (boundp hook) (member function (ensure-list (default-value hook)))))
      (push (cons hook function) fzfa-trace--hooks))
    (funcall original hook function depth local))
  (fzfa-trace-replace advice-add (symbol how function &optional properties)
    (unless (or load-in-progress (member (cons symbol function) fzfa-trace--advice))
      (push (cons symbol function) fzfa-trace--advice))
    (funcall original symbol how function properties)))

(defun fzfa-trace-leak (kind &optional name)
  "Record a leak of KIND, perhaps with a NAME."
  (setq fzfa-trace--leaks (append fzfa-trace--leaks (list (if name (format "%s %s" kind name) kind)))))

(defun fzfa-trace--clear-buffers ()
  "Record and kill the buffers that this trace has made."
  (dolist (buffer (unless (equal (buffer-list) fzfa-trace--standing-buffers) (buffer-list)))
    (cond ((memq buffer fzfa-trace--standing-buffers))
          ((string-match-p fzfa-trace--emacs-buffers (buffer-name buffer))
           (push buffer fzfa-trace--standing-buffers))
          (t (fzfa-trace-leak "buffer" (buffer-name buffer))
             (let (kill-buffer-query-functions) (kill-buffer buffer))))))

(defun fzfa-trace-clear-timers ()
  "Let a stopped subject's timers run out, and record each that has not."
  (when (or fzfa-trace-queue fzfa-trace--timers fzfa-trace--tickers)
    (fzfa-trace-settle)
    (dolist (timer (append fzfa-trace-queue fzfa-trace--timers fzfa-trace--tickers))
      (fzfa-trace--cancel timer)
      (fzfa-trace-leak "timer"))))

(defun fzfa-trace-clear-leaks ()
  "Record in `fzfa-trace--leaks' what this trace has left, and remove it."
  (run-hooks 'fzfa-trace-leak-hook)
  (dolist (timer (append timer-list timer-idle-list))
    (unless (memq timer fzfa-trace--standing-timers)
      (fzfa-trace-leak "timer")
      (setq timer-list (delq timer timer-list) timer-idle-list (delq timer timer-idle-list))))
  (dolist (process (process-list))
    (fzfa-trace-leak "process" (process-name process))
    (delete-process process))
  (fzfa-trace--clear-buffers)
  (dolist (overlay fzfa-trace--overlays)
    (when (overlay-buffer overlay)
      (fzfa-trace-leak "overlay")
      (delete-overlay overlay)))
  (pcase-dolist (`(,hook . ,function) fzfa-trace--hooks)
    (when (memq function (ensure-list (default-value hook)))
      (fzfa-trace-leak "hook" hook)
      (remove-hook hook function)))
  (dolist (marker fzfa-trace--markers)
    (fzfa-trace-leak "marker" marker))
  (pcase-dolist (`(,symbol . ,function) fzfa-trace--advice)
    (when (advice-member-p function symbol)
      (fzfa-trace-leak "advice on" symbol)
      (advice-remove symbol function))))

(provide 'fzfa-trace-leaks)
;;; fzfa-trace-leaks.el ends here
