;;; fzfa-trace-chooser.el --- Drive what a user does with pickers -*- lexical-binding: t; -*-

;;; Commentary:

;; The driver of the chooser model, in batch and in a terminal.  The actions after
;; one that opens a picker run inside its minibuffer, until one of them leaves it.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-trace-chooser-private)

(declare-function fzfa--read "ext:fzfa")
(declare-function fzfa-replay "ext:fzfa")
(defvar fzfa--multi-mode)
(defvar fzfa-prompt-function)
(defvar embark-default-action-overrides)
(defvar helm-mode)

(fzfa-trace-defstate fzfa-trace--inspected nil
  "The candidates that have been inspected since the last frame.")

(fzfa-trace-defstate fzfa-trace--returned 'none
  "What the last command has returned.")

(fzfa-trace-defstate fzfa-trace--refused 'false
  "Whether the frontend has refused RET since the last frame.")

(fzfa-trace-defstate fzfa-trace--leftover 0
  "How many characters this step's RET would have submitted besides its row.")

(fzfa-trace-defstate fzfa-trace--on-copy 'false
  "Whether this step's :apply has left a file's text on show, but not the file.")

(fzfa-trace-defstate fzfa-trace--aligned 'true
  "Whether the notes stood in one column when this step inspected a row.")

(fzfa-trace-defstate fzfa-trace--ivy-intact 'true
  "Whether an Ivy prompt would have looked as usual in this step's minibuffer.")

(fzfa-trace-defstate fzfa-trace--menu-left 'false
  "Whether the last menu was still in place when its command returned.")

(fzfa-trace-defstate fzfa-trace--replayed-line nil
  "What should stand before the filter in the picker that was replayed last.")

(fzfa-trace-defstate fzfa-trace--collected nil
  "The category and the candidate on which Embark acts once the picker has closed.")

(fzfa-trace-defstate fzfa-trace--looks-of nil
  "How the rows looked that have been inspected since the last frame.")

(defun fzfa-trace--set-up-ivy (installed)
  "Give Ivy, if it is INSTALLED, an action that belongs to another command."
  (setq fzfa-trace--ivy-actions (and installed (list 'another-command '(("other" ignore "another command's action"))))))

(defun fzfa-trace--take-down ()
  "Note what the user is left with, and remove it."
  (fzfa-trace--take-down-windows))

(defun fzfa-trace--asked-now ()
  "Return the producers that were last asked the current minibuffer's input."
  (let ((input (buffer-substring-no-properties (minibuffer-prompt-end) (fzfa-trace--input-end))))
    (seq-filter (lambda (at) (equal (alist-get at fzfa-trace--queries) input)) fzfa-trace--offered)))

(fzfa-trace-define-driver chooser
  (progn (fzfa-trace--set-up-ivy t) (fzfa-trace--set-up-windows))
  (progn (fzfa-trace-answer-late) (fzfa-trace--take-down))
  (shown data (fzfa-trace--shown-rows))
  (text data (fzfa-trace--in-view (buffer-substring-no-properties (minibuffer-prompt-end) (fzfa-trace--input-end))))
  (point data (fzfa-trace--in-view (- (point) (minibuffer-prompt-end))))
  (cursor data (fzfa-trace--in-view (fzfa-trace--truth (get-char-property (point) 'cursor))))
  (folded data (fzfa-trace--in-view (fzfa-trace--truth (fzfa-trace--covering (1+ (minibuffer-prompt-end)) (fzfa-trace--input-end)))))
  (prompt data (fzfa-trace--in-view (fzfa-trace--prompt)))
  (prompt-command data (fzfa-trace--in-view (fzfa-trace--truth (plist-get (fzfa-trace--prompt-data) :command))))
  (counter data (fzfa-trace--in-view (fzfa-trace--truth (fzfa-trace--counter-p))))
  (category data (fzfa-trace--in-view (fzfa-trace--or-none (fzfa-trace--metadata 'category))))
  (menu log fzfa-trace--menus)
  (ivy-keys data (fzfa-trace--ivy-keys))
  (looks log fzfa-trace--looks-of)
  (aligned data (cl-shiftf fzfa-trace--aligned 'true))
  (ivy-intact data (cl-shiftf fzfa-trace--ivy-intact 'true))
  (commands data (fzfa-trace--commands))
  (marked data (fzfa-trace--in-view (if (boundp 'fzfa--minibuffer-marker) (fzfa-trace--truth fzfa--minibuffer-marker) 'none)))
  (selection data (fzfa-trace--in-view (fzfa-trace--index)))
  (asked data (fzfa-trace--in-view (and fzfa-trace--queries (fzfa-trace--asked-now))))
  (depth data (minibuffer-depth))
  (refused data (cl-shiftf fzfa-trace--refused 'false))
  (leftover data (cl-shiftf fzfa-trace--leftover 0))
  (returned data fzfa-trace--returned)
  (calls log fzfa-trace--spec-calls)
  (remembered data (fzfa-trace--take-remembered))
  (previews log fzfa-trace--previews)
  (woken log fzfa-trace--woken)
  (selected data (fzfa-trace--user-side :selected))
  (windows data (fzfa-trace--user-side :windows))
  (on-copy data (cl-shiftf fzfa-trace--on-copy 'false))
  (buffers data (fzfa-trace--user-side :buffers))
  :private
  (result list (fzfa-trace--result))
  (request data (fzfa-trace--in-view (fzfa-trace--request)))
  (narrowed data (fzfa-trace--in-view (fzfa-trace--truth (bound-and-true-p fzfa--multi-narrowed-p))))
  (overridden data (fzfa-trace--in-view (fzfa-trace--overridden)))
  (session data (fzfa-trace--in-view (fzfa-trace--session)))
  (hidden-ranks data (fzfa-trace--in-view (fzfa-trace--hidden-ranks)))
  (menu-left count fzfa-trace--menu-left)
  (intrusions atom fzfa-trace--intrusions)
  (row log fzfa-trace--inspected)
  (record data (fzfa-trace--replay-record))
  (recorded-lines data (mapcar #'fzfa-trace--or-none (fzfa-trace--recorded :command))))

;;;; Calling a picker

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
  (let ((default-directory "/start/")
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

;;;; In the minibuffer

(defun fzfa-trace--go-to-top (how-long)
  "Select the first row, and rest there if HOW-LONG is `long'."
  (cond ((> (fzfa-trace--index) 0) (fzfa-trace--command-step 'short (fzfa-trace--select 0)))
        ((fzfa-trace--rows-on-show) (fzfa-trace--in-view (fzfa-trace--select 0))))
  (when (and (eq how-long 'long) (fzfa-trace--view-drawn fzfa-trace--view))
    (fzfa-trace--idle how-long)))

(defun fzfa-trace--change (how-long change &optional pushes)
  "Go to the first row and make a CHANGE, with pauses of HOW-LONG around it.
CHANGE is a key or a function.  PUSHES says that it must push a list to Ivy."
  (let ((how-long (if (fzfa-trace--polls-p) 'long how-long)))
    (fzfa-trace--go-to-top how-long)
    (funcall (if (stringp change) #'fzfa-trace--key-step #'fzfa-trace--run-command) change how-long)
    (fzfa-trace--after-poll (not pushes))))

(defun fzfa-trace--retype (old-length text)
  "Replace the last OLD-LENGTH characters of the input with TEXT."
  (goto-char (fzfa-trace--input-end))
  (delete-char (- old-length))
  (insert text))

(fzfa-trace-verb (chooser) type (old-length text)
  (fzfa-trace--change 'short (lambda () (fzfa-trace--retype old-length text))))

(fzfa-trace-verb (chooser) rush (old-length text)
  (fzfa-trace--change 'short (lambda ()
                               (fzfa-trace--retype old-length text)
                               (setq fzfa-trace--interruption #'fzfa-trace--interrupt))))

(fzfa-trace-verb (chooser) edit (start old-length flags)
  (fzfa-trace--change 'long (lambda ()
                              (save-excursion
                                (goto-char (+ (minibuffer-prompt-end) start))
                                (insert flags)
                                (delete-char old-length)))))

(fzfa-trace-verb (chooser) backspace (filter-length)
  (fzfa-trace--change 'short (lambda ()
                               (let ((from-end (- (fzfa-trace--input-end) (point))))
                                 (goto-char (- (fzfa-trace--input-end) filter-length))
                                 (ignore-error text-read-only (delete-char -1))
                                 (goto-char (- (fzfa-trace--input-end) from-end))))))

(fzfa-trace-verb (chooser) press (key &optional cycles)
  (if (member key '("C-n" "C-p"))
      (fzfa-trace--key-step key 'short)
    (fzfa-trace--change (if cycles 'long 'short) key)))

(fzfa-trace-verb (chooser) narrow (answer)
  (setq fzfa-trace--menu-answer answer)
  (fzfa-trace--change 'long
                      (if (not fzfa-trace-pins)
                          "<"
                        (lambda ()
                          (fzfa-trace--press "<")
                          (setq fzfa-trace--menu-left
                                (fzfa-trace--truth (and fzfa-trace--menu-text (eq fzfa-trace--menu-text (fzfa-trace--over-prompt)))))))
                      t))

(fzfa-trace-verb (chooser) preview () (fzfa-trace--key-step "C-c p" 'short))
(fzfa-trace-verb (chooser) pause () (fzfa-trace--idle 'long))
(fzfa-trace-verb (chooser) leave () (fzfa-trace--command-step 'short (select-window fzfa-trace--own-window)))
(fzfa-trace-verb (chooser) return () (fzfa-trace--command-step 'short (select-window (minibuffer-window))))

(fzfa-trace-verb (chooser) apply (rests)
  (when (eq rests 'true)
    (fzfa-trace--idle 'long))
  (fzfa-trace--command-step 'short (let ((fzfa-trace--visiting t)) (fzfa-trace--press "C-c a")))
  (fzfa-trace--then
   (setq fzfa-trace--on-copy
         (fzfa-trace--truth (and (fzfa-trace--rows-on-show)
                                 (string-prefix-p "/" (fzfa-trace--line-in fzfa-trace--own-window))
                                 (not (buffer-file-name (window-buffer fzfa-trace--own-window))))))))

(defun fzfa-trace--arrive (function &optional keeping)
  "Call FUNCTION, which may bring rows, as a process filter would be called.
Unless KEEPING their row, the user goes to the first."
  (let ((waiting (and fzfa-trace--view (not (fzfa-trace--view-drawn fzfa-trace--view)))))
    (cond (keeping (fzfa-trace--idle 'long))
          ((and fzfa-trace--view (not waiting)) (fzfa-trace--go-to-top 'long)))
    (fzfa-trace--in-turn function)
    (unless waiting
      (fzfa-trace--idle 'long))
    ;; The prompt is drawn before the frontend has found the row again.
    (when keeping
      (fzfa-trace--command-step 'short))))

(fzfa-trace-verb (chooser) deliver (label list &optional keeping)
  (push list fzfa-trace--answers)
  (fzfa-trace--arrive (lambda ()
                        (dolist (request (reverse fzfa-trace--requests))
                          (when (memq label (list 'all (car request)))
                            (fzfa-trace--answer-request request (mapcar #'copy-sequence list)))))
                      keeping))

(fzfa-trace-verb (chooser) emit (source lines &optional keeping)
  (fzfa-trace--arrive (lambda () (fzfa-trace--each-handle source #'fzfa-trace--write lines)) keeping))

(fzfa-trace-verb (chooser) exit (source status)
  (fzfa-trace--arrive (lambda () (fzfa-trace--each-handle source #'fzfa-trace--end status)))
  (fzfa-trace--after-poll t))

(fzfa-trace-verb (chooser) inspect (text &optional source)
  (let ((candidate (fzfa-trace--on-show text source)))
    (push (fzfa-trace--looks candidate) fzfa-trace--looks-of)
    (setq fzfa-trace--aligned (fzfa-trace--truth (or (length= fzfa-trace--offered 1) (fzfa-trace--notes-aligned-p))))
    (when fzfa-trace-pins
      (push (fzfa-trace--row candidate) fzfa-trace--inspected))))

(defun fzfa-trace--aside (function)
  "Open a plain minibuffer, call FUNCTION in it, and close it."
  (fzfa-trace--command-step 'short
    (let* ((decorate fzfa-prompt-function)
           (fzfa-prompt-function (lambda (data) (fzfa-trace--note-intrusion) (funcall decorate data))))
      (fzfa-trace-enter-minibuffer "aside: " nil nil #'ignore (lambda () (run-hooks 'post-command-hook) (funcall function))))))

(fzfa-trace-verb (chooser) aside ()
  (fzfa-trace--aside (lambda () (setq fzfa-trace--ivy-intact (fzfa-trace--truth (fzfa-trace--ivy-intact-p))))))

(defun fzfa-trace--leave-picker (how function)
  "Call FUNCTION as a command.  If that gives non-nil, leave as HOW says."
  (fzfa-trace--command-step 'short
    (when (funcall function)
      (throw 'fzfa-trace-leave how))))

(defun fzfa-trace--leave-with (how text source)
  "Leave the minibuffer as HOW says, with the candidate of TEXT and SOURCE in it."
  (fzfa-trace--leave-picker
   how (lambda ()
         (let ((candidate (fzfa-trace--on-show text source)))
           (when (eq how 'accept)
             (setq fzfa-trace--leftover (- (length (fzfa-trace--insert-choice candidate)) (length candidate))))
           ;; Any leftover has been recorded.  Without it, the trace can go on.
           (let ((inhibit-modification-hooks t))
             (delete-minibuffer-contents)
             (insert candidate)))
         (or (eq how 'dismiss) (eq (fzfa-trace--frontend-name) 'ivy) (fzfa-trace--submits-p)))))

(defun fzfa-trace--submits-p ()
  "Press RET on the input, and return non-nil unless the frontend refuses it."
  (eq (setq fzfa-trace--refused (fzfa-trace--truth (not (fzfa-trace--takes-input-p)))) 'false))

(fzfa-trace-verb (chooser) accept (&optional text source)
  (pcase text
    ('nil (fzfa-trace--leave-picker 'accept #'fzfa-trace--submits-p))
    ;; A picker that should stay open is kept open, so that the trace can go on.
    ('refused (fzfa-trace--command-step 'short (fzfa-trace--submits-p)))
    (_ (fzfa-trace--leave-with 'accept text source))))

(fzfa-trace-verb (chooser) dismiss (text &optional source) (fzfa-trace--leave-with 'dismiss text source))

(fzfa-trace-verb (chooser) collect (text source)
  (setq fzfa-trace--collected (cons (fzfa-trace--metadata 'category) (fzfa-trace--on-show text source)))
  (fzfa-trace--leave-picker 'dismiss #'always))

(defun fzfa-trace--install-embark ()
  "Define what a package tells Embark about its candidates."
  (dolist (name '(embark-default-action-overrides embark-keymap-alist))
    (eval `(defvar ,name nil) t))
  (provide 'embark))

(add-hook 'fzfa-trace-install-hook #'fzfa-trace--install-embark)
(add-hook 'fzfa-trace-live-install-hook #'fzfa-trace--install-embark)

(fzfa-trace-verb (chooser) quit () (fzfa-trace--leave-picker 'quit #'always))

(provide 'fzfa-trace-chooser)
;;; fzfa-trace-chooser.el ends here
