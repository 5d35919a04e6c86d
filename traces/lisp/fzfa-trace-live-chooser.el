;;; fzfa-trace-live-chooser.el --- The chooser model in a terminal -*- lexical-binding: t; -*-

;;; Commentary:

;; The chooser's driver, with its scripted parts replaced by the real ones: the
;; command loop, the timers, the frontends and, if it is there, fzf-native.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-trace-chooser)
(require 'fzfa-trace-live-child)
(require 'fzfa-trace-live-frontend)

(defvar icomplete--scrolled-completions)
(defvar icomplete--scrolled-past)
(defvar ivy--old-text)
(defvar vertico--candidates)
(defvar vertico--index)
(defvar vertico--input)
(defvar vertico--lock-candidate)
(defvar ivy--all-candidates)
(defvar ivy--index)
(defvar ivy-last)
(defvar ivy-text)
(declare-function ivy-state-current "ext:ivy")
(declare-function fzf-native-async-status "ext:fzf-native-module")
(declare-function icomplete-backward-completions "icomplete")
(declare-function icomplete-forward-completions "icomplete")
(declare-function ivy--exhibit "ext:ivy")
(declare-function ivy-set-index "ext:ivy")

;;;; Commands and time

(defconst fzfa-trace-live--preview-delay 1000
  "The preview's delay, which a busy machine cannot make run out.")

(defun fzfa-trace-live--hasten ()
  "Make each timer due that waits for about as long as a preview does."
  (dolist (timer (append timer-list timer-idle-list))
    (let ((idle (timer--idle-delay timer)))
      (when (< 0.5 (/ (float-time (time-subtract (timer--time timer) (and idle 0))) fzfa-trace-live--preview-delay) 1.5)
        (cancel-timer timer)
        (setf (timer--time timer) (if idle 0 (current-time)))
        (if idle (timer-activate-when-idle timer t) (timer-activate timer))))))

(defun fzfa-trace-live--raise (text)
  "Have this step end in an error, which Emacs has only logged, with TEXT."
  (setq fzfa-trace-live-outcome (list :error (substring-no-properties text) :backtrace "")))

(defun fzfa-trace-live--pause (how-long)
  "Be `fzfa-trace--idle' for HOW-LONG."
  (fzfa-trace-live-next #'fzfa-trace-live-settle)
  (when (eq how-long 'long)
    (fzfa-trace-live-next #'fzfa-trace-live--hasten #'fzfa-trace-live-settle))
  (fzfa-trace--then
   (when-let* ((line (seq-find (apply-partially #'string-match-p "\\`Error \\(?:running timer\\|in \\)") (fzfa-trace-live-take-log))))
     (fzfa-trace-live--raise line))))

(defun fzfa-trace-live--install-moves ()
  "Put each of the user's moves on the agenda."
  (fset 'fzfa-trace--idle #'fzfa-trace-live--pause)
  (fzfa-trace-replace fzfa-trace--preview-delay () fzfa-trace-live--preview-delay)
  (fzfa-trace-replace fzfa-trace--in-turn (function)
    (fzfa-trace-live-next (lambda () (with-current-buffer (window-buffer) (fzfa-trace-live-attempt (funcall function))))))
  (fzfa-trace-replace fzfa-trace--run-command (function how-long)
    (fzfa-trace-live-next (lambda () (fzfa-trace-live-call function)))
    (fzfa-trace--idle how-long))
  (fzfa-trace-replace fzfa-trace--key-step (key how-long)
    ;; With a default, Vertico starts on the prompt.
    (when (and (equal key "C-n") (eq fzfa-trace-live-frontend 'vertico) (zerop (fzfa-trace--index)))
      (fzfa-trace--select 0))
    (fzfa-trace-live-next (lambda () (fzfa-trace-live-press (fzfa-trace--keys key))))
    (fzfa-trace--idle how-long))
  (fzfa-trace-replace fzfa-trace--interrupt () (fzfa-trace-live-interrupt '("\C-e")))
  (fzfa-trace-replace fzfa-trace--answer-with (character read arguments)
    (fzfa-trace-live-interrupt (list (string character)))
    (apply read arguments))
  (fzfa-trace-replace fzfa-trace--open-picker (function)
    (fzfa-trace--command-step 'short (unwind-protect (funcall function) (fzfa-trace--idle 'long)))
    (fzfa-trace--then (when fzfa-trace--view (fzfa-trace--look-at-picker))))
  (fzfa-trace-replace fzfa-trace--aside (function)
    (fzfa-trace--command-step 'short (read-string "aside: "))
    (fzfa-trace--then (funcall function))
    (fzfa-trace--key-step "RET" 'short))
  (fzfa-trace-replace fzfa-trace--leave-picker (how function)
    (fzfa-trace--command-step 'short
      (when (funcall function)
        (pcase how
          ('accept (exit-minibuffer))
          ('quit (fzfa-trace--press "C-g"))
          (_ (throw 'fzfa-trace-leave nil)))))))

;;;; Frontends

(defmacro fzfa-trace-live--by-frontend (vertico icomplete ivy)
  "Evaluate VERTICO, ICOMPLETE or IVY in the innermost picker's minibuffer."
  `(with-current-buffer (fzfa-trace--view-buffer fzfa-trace--view)
     (pcase-exhaustive fzfa-trace-live-frontend ('vertico ,vertico) ('icomplete ,icomplete) ('ivy ,ivy))))

(defun fzfa-trace-live--rows ()
  "Return the rows that the frontend holds, from its first."
  (when fzfa-trace--view
    (fzfa-trace-live--by-frontend
     vertico--candidates
     (and completion-all-sorted-completions
          (append (reverse icomplete--scrolled-past) (take (safe-length completion-all-sorted-completions) completion-all-sorted-completions)))
     ivy--all-candidates)))

(defun fzfa-trace-live--index ()
  "Return the position of the selected row."
  (fzfa-trace-live--by-frontend (max 0 vertico--index) (length (and completion-all-sorted-completions icomplete--scrolled-past)) ivy--index))

(defun fzfa-trace-live--select (index)
  "Select the row at INDEX, as if the selection had never moved."
  (fzfa-trace-live--by-frontend
   (setq vertico--index index vertico--lock-candidate nil)
   (progn (dotimes (_ (abs (- index (fzfa-trace-live--index))))
            (if (< index (fzfa-trace-live--index)) (icomplete-backward-completions) (icomplete-forward-completions)))
          (setq icomplete--scrolled-completions nil))
   (progn (ivy-set-index index) (ivy--exhibit))))

(defun fzfa-trace-live--exits-p (command)
  "Return non-nil if COMMAND would leave the minibuffer, but stay in it."
  (let ((this-command command))
    (not (eq 'stayed (catch 'exit (call-interactively command) 'stayed)))))

(defun fzfa-trace-live--set-up-frontend (frontend)
  "Turn FRONTEND on, in place of any other."
  (fzfa-trace-live-frontend-off)
  (setq fzfa-trace-live-frontend frontend)
  (fzfa-trace-live-frontend-on)
  (fzfa-trace--set-variable 'command-error-function
                            (lambda (problem &rest _)
                              (unless (memq (car problem) '(quit minibuffer-quit))
                                (fzfa-trace-live--raise (fzfa-trace-describe problem)))))
  (dolist (name '(minibuffer-history ivy-history))
    (fzfa-trace--set-variable name nil)))

(defun fzfa-trace-live--install-real-frontends ()
  "Read and drive the real frontends."
  (fset 'fzfa-trace--set-up-frontend #'fzfa-trace-live--set-up-frontend)
  (fset 'fzfa-trace--rows-on-show #'fzfa-trace-live--rows)
  (fset 'fzfa-trace--index #'fzfa-trace-live--index)
  (fset 'fzfa-trace--select #'fzfa-trace-live--select)
  (fzfa-trace-replace fzfa-trace--take-down-windows ()
    (fzfa-trace-live-then #'fzfa-trace-live-settle original #'fzfa-trace-live-frontend-off #'fzfa-trace-live-child-tidy))
  (fzfa-trace-replace fzfa-trace--shown-rows ()
    ;; Under icomplete, it is for the subject to make room for the rows.
    (take (if (eq fzfa-trace-live-frontend 'icomplete) (1- (window-body-height (minibuffer-window))) most-positive-fixnum)
          (funcall original)))
  (fzfa-trace-replace fzfa-trace--input-end ()
    ;; Ivy draws its rows as text below the input.
    (save-excursion (goto-char (minibuffer-prompt-end)) (pos-eol)))
  (fzfa-trace-replace fzfa-trace--redraw ()
    (fzfa-trace-live--by-frontend (setq vertico--input t) (completion--flush-all-sorted-completions) (setq ivy--old-text nil))
    (fzfa-trace--exhibit))
  (fzfa-trace-replace fzfa-trace--ivy-prompt ()
    (when-let* ((start (text-property-not-all (point-min) (minibuffer-prompt-end) 'fzfa-trace-data nil)))
      (buffer-substring start (minibuffer-prompt-end))))
  (fzfa-trace-replace fzfa-trace--insert-choice (candidate)
    (fzfa-trace--select (seq-position (fzfa-trace--rows-on-show) candidate #'eq))
    (fzfa-trace-live--exits-p (key-binding (fzfa-trace-live-frontend-get :accept)))
    (if (eq fzfa-trace-live-frontend 'ivy) (ivy-state-current ivy-last) (minibuffer-contents)))
  (fzfa-trace-replace fzfa-trace--takes-input-p ()
    (fzfa-trace-live--exits-p
     (fzfa-trace-live--by-frontend 'vertico-exit-input 'icomplete-fido-exit
                                   (if (or ivy--all-candidates (equal ivy-text "")) 'ivy-immediate-done 'ivy-done))))
  (fzfa-trace-replace fzfa-trace--read-in-frontend (prompt table match initial history default)
    (setf (fzfa-trace--view-drawn fzfa-trace--view) t)
    (catch 'fzfa-trace-leave
      (minibuffer-with-setup-hook (lambda ()
                                    ;; Icomplete would show an inner picker's rows in the outer one.
                                    (setq-local icomplete--scrolled-past nil icomplete--scrolled-completions nil)
                                    (fzfa-trace--note-minibuffer))
        (funcall (default-toplevel-value 'completing-read-function) prompt table nil match initial history default nil)))))

;;;; fzf-native

(fzfa-trace-defstate fzfa-trace-live--outputs nil
  "For each real handle, newest first, the number of its command and of its lines.")

(defun fzfa-trace-live--write (handle lines)
  "Have the real command of HANDLE write LINES, and wait until they are scored."
  (let ((output (alist-get handle fzfa-trace-live--outputs)))
    (cl-incf (cdr output) (length lines))
    (fzfa-trace-live-child-write (car output) (mapconcat (lambda (line) (concat line "\n")) lines)
                                 (cl-loop for (handle _ . count) in fzfa-trace-live--outputs
                                          when (fzfa-trace--running-p handle) sum count)
                                 0)))

(defun fzfa-trace-live--end (handle status)
  "Have the real command of HANDLE end with STATUS, and wait until that is known."
  (fzfa-trace-live-child-write (cadr (assq handle fzfa-trace-live--outputs)) status 0 0)
  (fzfa-trace-live-child--wait (lambda () (plist-get (fzf-native-async-status handle) :reader-done)))
  (fzfa-trace-live-child-await 0 0))

(defun fzfa-trace-live--install-module ()
  "Use the real fzf-native, if it is there, for the traces that it answers alike."
  (when (and (featurep 'fzf-native-module) (fboundp 'fzf-native-async-submit))
    (let* ((start (symbol-function 'fzf-native-async-start))
           (spawn (lambda (source)
                    (let* ((number (length fzfa-trace-live--outputs))
                           (default-directory (fzfa-trace-live-child-folder))
                           (handle (funcall start (if source (fzfa-trace-live-child-command number) "true") default-directory)))
                      (unless source
                        (fzfa-trace-live-child--wait (lambda () (plist-get (fzf-native-async-status handle) :reader-done))))
                      (caar (push `(,handle ,number . 0) fzfa-trace-live--outputs))))))
      (fzfa-trace-replace fzfa-trace--set-up-matcher ()
        (if fzfa-trace-live-stub
            (funcall original)
          (fzfa-trace--set-functions 'fzf-native-async-start #'fzfa-trace--start-noted 'fzfa-trace--spawn spawn
                                     'fzfa-trace--write #'fzfa-trace-live--write 'fzfa-trace--end #'fzfa-trace-live--end))))))

(defun fzfa-trace-live--install-chooser ()
  "Replace the chooser's scripted parts."
  (fzfa-trace-live--install-moves)
  (fzfa-trace-live--install-real-frontends)
  (fzfa-trace-live--install-module))

(add-hook 'fzfa-trace-live-install-hook #'fzfa-trace-live--install-chooser 50)

(provide 'fzfa-trace-live-chooser)
;;; fzfa-trace-live-chooser.el ends here
