;;; fzfa-trace-chooser-call.el --- Call a picker as a user does -*- lexical-binding: t; -*-

;;; Commentary:

;; The chooser's verbs that open a picker.  The actions after one of them run
;; inside its minibuffer, until one leaves it.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-trace-chooser-private)

(declare-function fzfa--read "ext:fzfa")
(declare-function fzfa-replay "ext:fzfa")
(defvar fzfa--multi-mode)
(defvar embark-default-action-overrides)
(defvar helm-mode)

(fzfa-trace-defstate fzfa-trace--returned 'none
  "What the last command has returned.")

(fzfa-trace-defstate fzfa-trace--replayed-line nil
  "What should stand before the filter in the picker that was replayed last.")

(fzfa-trace-defstate fzfa-trace--collected nil
  "The category and the candidate on which Embark acts once the picker has closed.")

(defun fzfa-trace--set-up-ivy (installed)
  "Give Ivy, if it is INSTALLED, an action that belongs to another command."
  (setq fzfa-trace--ivy-actions (and installed (list 'another-command '(("other" ignore "another command's action"))))))

(defun fzfa-trace--install-embark ()
  "Define what a package tells Embark about its candidates."
  (dolist (name '(embark-default-action-overrides embark-keymap-alist))
    (eval `(defvar ,name nil) t))
  (provide 'embark))

(add-hook 'fzfa-trace-install-hook #'fzfa-trace--install-embark)
(add-hook 'fzfa-trace-live-install-hook #'fzfa-trace--install-embark)

(defun fzfa-trace--note-visit ()
  "Record that the user has visited the current buffer."
  (push (current-buffer) fzfa-trace--visited))

(defun fzfa-trace--user-options ()
  "Return an alist of the user's options, under the current settings."
  `((ivy--actions-list . ,fzfa-trace--ivy-actions)
    (history-length . 100) (history-delete-duplicates . t) (fzfa-sessions-max . 2)
    ,@(mapcar #'list fzfa-trace--file-options) (find-file-hook fzfa-trace--costly-hook)
    (fzfa-max-candidates . ,(if (fzfa-trace--setting-p "capped") 2 100))
    (fzfa-case-mode . ,(cond ((fzfa-trace--setting-p "ignore-case") 'ignore)
                             ((or (fzfa-trace--setting-p "respect-case") (fzfa-trace--setting-p "internal")) 'respect)
                             (t 'smart)))
    (fzfa-preview-delay . ,(cond ((fzfa-trace--setting-p "instant-preview") 0)
                                 ((fzfa-trace--setting-p "delayed-preview") (fzfa-trace--preview-delay))))
    (fzfa-multi-narrow-key . ,(unless (fzfa-trace--setting-p "no-narrow-key") "<"))
    (fzfa-display-key . ,(unless (fzfa-trace--setting-p "no-display-key") ">"))
    (fzfa-preview-key . "C-c p") (fzfa-apply-key . "C-c a")
    (fzfa-prompt-function . ,(if (fzfa-trace--setting-p "undecorated") #'ignore #'fzfa-trace--decorate))
    (fzfa-preview-file-size-limit . ,fzfa-trace--size-limit) (fzfa-preview-excluded-files "/secret\\'" "\\`secret\\'")
    (fzfa-preview-suppressed-functions fzfa-trace--costly-hook)
    (fzfa-after-preview-hook fzfa-trace--note-shown-preview)
    (fzfa-after-visit-hook fzfa-trace--note-visit) (fzfa-after-apply-hook fzfa-trace--note-visit)))

(defun fzfa-trace--call-picker (function)
  "Call FUNCTION, which opens a picker, and return its value."
  (let ((default-directory (if (fzfa-trace--setting-p "replay") fzfa-trace--later-folder "/start/"))
        (this-command (and (symbolp function) function))
        fzfa-trace--previewed fzfa-trace--queries)
    (funcall function)))

(defun fzfa-trace--call-in-prompt (function)
  "Call FUNCTION as `fzfa-trace--call-picker' does, from a plain minibuffer."
  (let (value)
    (fzfa-trace-enter-minibuffer "outer: " "typed" nil #'ignore
                                 (lambda ()
                                   (command-execute (lambda () (interactive) (setq value (fzfa-trace--call-picker function))))
                                   (unless (equal (buffer-substring-no-properties (point-min) (point-max)) "outer: typed")
                                     (error "The picker has changed the prompt from which it was called"))))
    value))

(defun fzfa-trace--describe-value (value)
  "Return what the field returned shows for a command's VALUE."
  (cond ((null value) 'none)
        ((keywordp (car-safe value)) value)
        (t (list :text (fzfa-trace--choice (if (fzfa-trace--setting-p "internal") (fzfa-trace--untag value) value))))))

(defun fzfa-trace--open-picker (function)
  "Run FUNCTION, which opens a picker, as a command."
  (fzfa-trace-with-real-minibuffer (fzfa-trace--run-command function 'long)))

(defun fzfa-trace--run-picker (positions settings function)
  "Run FUNCTION as a command.  It opens a picker over POSITIONS, with SETTINGS."
  (setq fzfa-trace--returned 'none)
  (fzfa-trace--open-picker
   (lambda ()
     (let ((fzfa-trace--offered positions) (fzfa-trace--settings settings) (completing-read-function #'fzfa-trace--read-choice)
           (value 'none))
       (unwind-protect (setq value (fzfa-trace--describe-value (if (member "in-prompt" settings)
                                                                    (fzfa-trace--call-in-prompt function)
                                                                  (fzfa-trace--call-picker function))))
         (setq fzfa-trace--returned value fzfa-trace--last-offered positions))
       (when fzfa-trace--collected
         (funcall (alist-get (car fzfa-trace--collected) embark-default-action-overrides #'ignore) (cdr (cl-shiftf fzfa-trace--collected nil))))))))

(defun fzfa-trace--run-outermost (positions frontend settings function)
  "Give the user FRONTEND, and run FUNCTION as `fzfa-trace--run-picker' does.
POSITIONS and SETTINGS are as for that."
  (when fzfa-trace--view
    (error "The last picker is still open"))
  (fzfa-trace--undo-settings)
  (let ((fzfa-trace--settings settings))
    (fzfa-trace--set-up-ivy (not (fzfa-trace--setting-p "alone")))
    (pcase-dolist (`(,name . ,value) (fzfa-trace--user-options))
      (fzfa-trace--set-variable name value))
    (fzfa-trace--set-up-frontend (if (eq frontend 'none) 'vertico frontend))
    (when (fzfa-trace--setting-p "alone")
      (mapc #'fzfa-trace--set-variable '(ivy--actions-list ivy--index ivy-count-format ivy-last ivy-pre-prompt-function ivy-text))))
  (setq fzfa-trace--user-ivy-options (fzfa-trace--ivy-options))
  ;; What is said, and how, is left to the message model.  A terminal's log is searched for errors.
  (fzfa-trace--set-variable 'inhibit-message t)
  (apply #'fzfa-trace--set-functions 'minibuffer-message #'ignore (and noninteractive (list 'message #'ignore)))
  (fzfa-trace--set-up-menu)
  (fzfa-trace--set-up-matcher)
  (fzfa-trace--run-picker positions settings function))

(dolist (verb '(source producer command files grep buffers locations))
  (setf (alist-get verb (alist-get 'chooser fzfa-trace--verbs)) #'fzfa-trace--add-recipe))

(fzfa-trace-verb (chooser) call (positions frontend settings)
  (fzfa-trace--run-outermost positions frontend settings (fzfa-trace--command positions settings)))

(fzfa-trace-verb (chooser) nest (positions _frontend settings)
  (unless fzfa-trace--view
    (error "The outer picker has closed"))
  (fzfa-trace--run-picker positions settings (fzfa-trace--command positions settings)))

(fzfa-trace-verb (chooser) replay (line frontend settings)
  (setq fzfa-trace--replayed-line line)
  (fzfa-trace--run-outermost fzfa-trace--last-offered frontend (cons "replay" settings) #'fzfa-replay))

(defun fzfa-trace--read-internal (narrowed)
  "Call the subject's private picker, NARROWED to a position or none."
  ;; The public entry points register the completion style first.
  (when (fboundp 'fzfa--ensure-setup)
    (fzfa--ensure-setup))
  (fzfa--read fzfa-trace--specs :prompt fzfa-trace--base-prompt :narrow-idx (and (integerp narrowed) narrowed)))

(fzfa-trace-verb (chooser) open (narrowed frontend settings)
  (fzfa-trace--run-outermost (number-sequence 0 (1- (length fzfa-trace--specs))) frontend (cons "internal" settings)
                             (lambda () (fzfa-trace--read-internal narrowed))))

(fzfa-trace-verb (chooser) divert (how narrowed)
  (cl-letf ((fzfa--multi-mode (pcase how ('extract :extract) ('inject (cons :inject "injected"))))
            (helm-mode (memq how '(helm no-helm)))
            (completing-read-function (lambda (&rest _) (error "The picker has opened")))
            ((symbol-function 'fzfa-helm--read)
             (and (eq how 'helm)
                  (lambda (specs &rest keys)
                    (list :helm (fzfa-trace--same-call specs (plist-get keys :prompt))
                          :narrowed (fzfa-trace--or-none (plist-get keys :narrow-idx)))))))
    (setq fzfa-trace--returned
          (pcase (catch 'fzfa-extracted
                   (condition-case nil (fzfa-trace--read-internal narrowed) (user-error 'refused)))
            (`(:multi-sources ,specs) (list :thrown (fzfa-trace--same-call specs fzfa-trace--base-prompt)))
            ((and (pred stringp) text) (list :text (fzfa-trace--choice text) :mode (fzfa-trace--or-none fzfa--multi-mode)))
            (other (or other 'none))))))

(provide 'fzfa-trace-chooser-call)
;;; fzfa-trace-chooser-call.el ends here
