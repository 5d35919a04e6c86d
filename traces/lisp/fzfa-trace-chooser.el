;;; fzfa-trace-chooser.el --- Drive what a user does with a picker -*- lexical-binding: t; -*-

;;; Commentary:

;; The driver of the chooser model.  The actions after `open' run inside the
;; picker's `completing-read', with the minibuffer current.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-trace-chooser-view)

(declare-function fzfa--read "ext:fzfa")
(defvar fzfa--multi-mode)
(defvar fzfa-multi-narrow-key)
(defvar fzfa-display-key)
(defvar fzfa-prompt-function)
(defvar fzfa-preview-delay)
(defvar fzfa-max-candidates)
(defvar helm-mode)
(defvar vertico--index)
(defvar ivy--index)
(defvar ivy-text)
(defvar ivy--actions-list)

(fzfa-trace-defstate fzfa-trace--inspected nil
  "The rows that have been inspected since the last frame.")

(fzfa-trace-defstate fzfa-trace--returned 'none
  "What the picker has returned.")

(fzfa-trace-defstate fzfa-trace--remembered nil
  "What the picker has added to histories since the last frame.")

(defmacro fzfa-trace--in-view (form)
  "Evaluate FORM in the picker's minibuffer, or return none if there is none."
  `(if fzfa-trace--call-arguments (with-current-buffer (fzfa-trace-buffer 'owner) ,form) 'none))

(fzfa-trace-define-driver chooser
  (setq fzfa-trace--ivy-actions (list 'another-command '(("other" ignore "another command's action"))))
  nil
  (result list (mapcar (lambda (text) (fzfa-trace--without '(completion-score fzfa-multi-action) text)) fzfa-trace-result))
  (request data (fzfa-trace--in-view (fzfa-trace--request)))
  (text data (fzfa-trace--in-view (fzfa-trace--contents)))
  (point data (fzfa-trace--in-view (- (point) fzfa-trace--input-start)))
  (cursor data (fzfa-trace--in-view (fzfa-trace--truth (get-text-property (point) 'cursor))))
  (folded data (fzfa-trace--in-view (fzfa-trace--truth (fzfa-trace--covering (1+ fzfa-trace--input-start) (point-max)))))
  (marked data (fzfa-trace--in-view (fzfa-trace--truth (bound-and-true-p fzfa--minibuffer-marker))))
  (narrowed data (fzfa-trace--in-view (fzfa-trace--truth (bound-and-true-p fzfa--multi-narrowed-p))))
  (prompt data (fzfa-trace--in-view (fzfa-trace--prompt)))
  (prompt-command data (fzfa-trace--in-view (fzfa-trace--truth (plist-get (fzfa-trace--prompt-data) :command))))
  (counter data (fzfa-trace--in-view (fzfa-trace--truth (fzfa-trace--counter-p))))
  (overridden data (fzfa-trace--in-view (fzfa-trace--overridden)))
  (session data (fzfa-trace--in-view (fzfa-trace--session)))
  (hidden-ranks data (fzfa-trace--in-view (fzfa-trace--hidden-ranks)))
  (menu-left count fzfa-trace--menu-left)
  (intrusions atom fzfa-trace--intrusions)
  (menu log fzfa-trace--menus)
  (ivy-keys data (fzfa-trace--ivy-keys))
  (row log fzfa-trace--inspected)
  (commands data (fzfa-trace--commands))
  (calls log fzfa-trace--spec-calls)
  (returned data fzfa-trace--returned)
  (remembered log fzfa-trace--remembered)
  (record data (fzfa-trace--record))
  (recorded-lines data (mapcar #'fzfa-trace--or-none (fzfa-trace--recorded :command))))

;;;; Calling the picker

(defun fzfa-trace--call-picker (narrowed)
  "Call the picker, NARROWED to a position or none, and describe its value."
  (setq fzfa-trace--user-ivy-options (fzfa-trace--ivy-options))
  (let ((answer (fzfa--read fzfa-trace-specs :prompt fzfa-trace--base-prompt
                            :narrow-idx (and (integerp narrowed) narrowed))))
    (cond ((null answer) 'none)
          ((keywordp (car-safe answer)) answer)
          (t (list :text (fzfa-trace--choice answer))))))

(defun fzfa-trace--call-without-ivy (narrowed)
  "Call the picker, NARROWED, as if Ivy were not installed."
  (let ((variables '(ivy--actions-list ivy--index ivy-count-format ivy-last ivy-pre-prompt-function ivy-text)))
    (setq fzfa-trace--ivy-actions nil)
    (cl-progv variables nil
      (mapc #'makunbound variables)
      (fzfa-trace--call-picker narrowed))))

(fzfa-trace-verb (chooser) source (recipe) (fzfa-trace--add-recipe recipe))
(fzfa-trace-verb (chooser) command (recipe) (fzfa-trace--add-recipe recipe))

(fzfa-trace-verb (chooser) open (narrowed frontend settings)
  (set (pcase frontend ('ivy 'ivy-mode) ('icomplete 'icomplete-mode) (_ 'vertico-mode)) t)
  (cl-letf ((default-directory "/start/")
            (vertico--index 0) (ivy--index 0) (ivy-text "") (ivy--actions-list fzfa-trace--ivy-actions)
            (fzfa-preview-delay nil)
            (fzfa-max-candidates (if (member "capped" settings) 2 100))
            (fzfa-multi-narrow-key (unless (member "no-narrow-key" settings) "<"))
            (fzfa-display-key (unless (member "no-display-key" settings) ">"))
            (fzfa-prompt-function (if (member "undecorated" settings) #'ignore #'fzfa-trace--decorate))
            (completing-read-function (apply-partially #'fzfa-trace--read-choice settings))
            ((symbol-function 'minibuffer-prompt-end) #'fzfa-trace--prompt-end)
            ((symbol-function 'minibuffer-contents-no-properties) #'fzfa-trace--contents)
            ((symbol-function 'redisplay) #'fzfa-trace--redisplay)
            ((symbol-function 'read-char) (apply-partially #'fzfa-trace--answer-menu (member "typed-ahead" settings)))
            ((symbol-function 'vertico--exhibit) #'fzfa-trace--ask)
            ((symbol-function 'icomplete-exhibit) (lambda () (fzfa-trace--ask)))
            ((symbol-function 'ivy--exhibit) #'fzfa-trace--ivy-exhibit)
            ((symbol-function 'ivy--insert-prompt) #'fzfa-trace--ivy-insert-prompt)
            ((symbol-function 'ivy--set-candidates) (lambda (list) (setq fzfa-trace--ivy-list list)))
            ((symbol-function 'ivy-dispatching-call) #'fzfa-trace--ivy-dispatch)
            ((symbol-function 'fzf-native-score) #'fzfa-trace--score)
            ((symbol-function 'fzf-native-score-all) #'fzfa-trace--best-first)
            ((symbol-function 'fzf-native-async-start) #'fzfa-trace--start-noted)
            ((symbol-function 'fzf-native-async-submit) #'fzfa-trace--submit-and-finish))
    (unwind-protect
        (setq fzfa-trace--returned
              (if (member "alone" settings)
                  (fzfa-trace--call-without-ivy narrowed)
                (fzfa-trace--call-picker narrowed)))
      (fzfa-trace--settle)
      (setq fzfa-trace--remembered (fzfa-trace--history-entries)))))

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
                   (condition-case nil (fzfa-trace--call-picker narrowed) (user-error 'refused)))
            (`(:multi-sources ,specs) (list :thrown (fzfa-trace--same-call specs fzfa-trace--base-prompt)))
            (`(:text ,text) (list :text text :mode (fzfa-trace--or-none fzfa--multi-mode)))
            (other other)))))

;;;; The user

(defmacro fzfa-trace--user-command (&rest body)
  "Run BODY as a command, which may quit, with the first candidate selected."
  `(progn (fzfa-trace--select 0)
          (condition-case nil (progn ,@body) (quit nil))
          (fzfa-trace--after-command)))

(fzfa-trace-verb (chooser) type (old-length text)
  (fzfa-trace--user-command
   (goto-char (point-max))
   (delete-char (- old-length))
   (insert text)))

(fzfa-trace-verb (chooser) edit (start old-length flags)
  (fzfa-trace--user-command
   (save-excursion
     (goto-char (+ fzfa-trace--input-start start))
     (insert flags)
     (delete-char old-length))))

(fzfa-trace-verb (chooser) press (key)
  (if (not (equal key "C-n"))
      (fzfa-trace--user-command (fzfa-trace--press key))
    (fzfa-trace--press key)
    (fzfa-trace--after-command)))

(fzfa-trace-verb (chooser) narrow (key)
  (setq fzfa-trace--answer-key key)
  (fzfa-trace--user-command
   (fzfa-trace--press "<")
   (setq fzfa-trace--menu-left
         (fzfa-trace--truth (and fzfa-trace--menu-text (eq fzfa-trace--menu-text (fzfa-trace--over-prompt)))))))

(defun fzfa-trace--on-show (text source)
  "Return the candidate on show that has TEXT and, if non-nil, the tag of SOURCE."
  (car (or (member (concat text (and source (string (+ #x100000 source)))) fzfa-trace-result)
           (error "That candidate is not on show"))))

(fzfa-trace-verb (chooser) inspect (text &optional source)
  (push (fzfa-trace--row (fzfa-trace--on-show text source)) fzfa-trace--inspected))

(fzfa-trace-verb (chooser) aside ()
  (with-current-buffer (fzfa-trace-open-minibuffer)
    (unwind-protect (run-hooks 'post-command-hook)
      (fzfa-trace-close-minibuffer))))

(defun fzfa-trace--leave-with (how text source)
  "Leave the minibuffer as HOW says, with the candidate of TEXT and SOURCE in it.
Without TEXT, its input stays as it is."
  (when text
    (let ((inhibit-modification-hooks t) (candidate (fzfa-trace--on-show text source)))
      (delete-region fzfa-trace--input-start (point-max))
      (insert (substring-no-properties candidate))))
  (throw 'fzfa-trace-leave how))

(fzfa-trace-verb (chooser) accept (&optional text source) (fzfa-trace--leave-with 'accept text source))
(fzfa-trace-verb (chooser) dismiss (text &optional source) (fzfa-trace--leave-with 'dismiss text source))
(fzfa-trace-verb (chooser) quit () (throw 'fzfa-trace-leave 'quit))

(defun fzfa-trace-mend-untagged-list ()
  "Go round the display cycle with a filter typed, so that the list is tagged anew."
  (fzfa-trace--user-command (insert "x") (fzfa-trace--press ">") (fzfa-trace--press ">"))
  (fzfa-trace--user-command (delete-char -1) (fzfa-trace--press ">")))

(defun fzfa-trace-mend-empty-list-line ()
  "Put an empty line in a minibuffer that has no input, with the cursor inside it."
  (when (equal (fzfa-trace--contents) "")
    (insert "##")
    (backward-char)
    (if fzfa-trace--drawn (fzfa-trace--after-command) (run-hooks 'post-command-hook))))

(provide 'fzfa-trace-chooser)
;;; fzfa-trace-chooser.el ends here
