;;; fzfa-trace-boot.el --- Load the adapter, the drivers and the subject -*- lexical-binding: t; -*-

;;; Commentary:

;; Emacs starts here.  The environment describes the subject, and names the
;; cache entries that hold copies of all the Lisp.  Each Emacs build compiles
;; into a folder of its own inside an entry.  This file is loaded from source, so
;; it uses no macro that Emacs would have to load, such as `pcase'.

;;; Code:

(defvar native-comp-jit-compilation)
(defvar native-comp-enable-subr-trampolines)
(defvar fzfa-trace-install-hook)
(declare-function fzfa-trace-compile-all "fzfa-trace-compile")
(declare-function fzfa-trace-live-prompt-install "fzfa-trace-live-prompt")
(declare-function fzfa-trace-live-serve "fzfa-trace-live")
(declare-function fzfa-trace-serve "fzfa-trace-worker")
(declare-function fzfa-trace-vet-load "fzfa-trace-vet")

(defvar fzfa-trace-boot--description nil
  "The plist that describes the subject.")

(defvar fzfa-trace--pinned-options nil
  "An alist of the variables that are set after loading, and their values.")

(defvar fzfa-trace-boot--culprit nil
  "The file in the cache that was loading at the last signal, or nil.")

(defun fzfa-trace-boot-get (key)
  "Return the value for KEY in the subject's description."
  (plist-get fzfa-trace-boot--description key))

(defun fzfa-trace-boot-entry (name)
  "Return the folder of the cache entry NAME, or of the one for that keyword."
  (when-let* ((name (if (keywordp name) (fzfa-trace-boot-get name) name)))
    (expand-file-name name (getenv "FZFA_TRACE_CACHE"))))

(defun fzfa-trace-boot-compiled (key)
  "Return the folder for what this Emacs compiles from the entry for KEY."
  (expand-file-name
   (concat "compiled/" emacs-version "-" (substring (md5 (format "%S" (list emacs-build-time system-configuration))) 0 8))
   (fzfa-trace-boot-entry key)))

;;;; Talking to the tool

(defun fzfa-trace-boot-reply (text)
  "Send TEXT as the answer to the last request."
  (send-string-to-terminal (concat (string-to-unibyte (getenv "FZFA_TRACE_MARKER")) text "\n")))

(defun fzfa-trace-boot-give-up (&rest plist)
  "Tell the tool in PLIST why this Emacs cannot go on, and end it."
  (let ((options '(t (escape-newlines . t) (escape-control-characters . t) (escape-nonascii . t) (escape-multibyte . t)))
        kill-emacs-hook)
    (fzfa-trace-boot-reply (concat "?" (prin1-to-string plist nil options)))
    (kill-emacs 1)))

(defalias 'fzfa-trace-boot-request
  (let ((read (symbol-function 'read-from-minibuffer)))
    (lambda () (let (inhibit-interaction) (ignore-errors (funcall read "")))))
  "Return the next line of standard input, or nil at its end.")

;;;; Prompts

(defun fzfa-trace-boot-prompted (&optional prompt)
  "Give up, since the calls under way wait for a user to answer PROMPT.
An error would not do, because the subject could catch it."
  (let (calls)
    (catch 'enough
      (mapbacktrace (lambda (evaluated function arguments _flags)
                      (cond ((not (and evaluated (symbolp function))))
                            ((string-prefix-p "fzfa-trace" (symbol-name function))
                             (when calls (throw 'enough nil)))
                            ((and (length< calls 20) (not (memq function '(apply funcall))))
                             (unless (or calls prompt) (setq prompt (car arguments)))
                             (push (format "(%s ...)" function) calls))))
                    #'fzfa-trace-boot-prompted))
    (fzfa-trace-boot-give-up :prompt (if (stringp prompt) (substring-no-properties prompt) "")
                             :backtrace (mapconcat #'identity (nreverse calls) "\n"))))

(defun fzfa-trace-boot--forbid-prompts ()
  "Have this batch Emacs give up at once when anything waits for a user."
  ;; Native code calls primitives directly, so replacing those would miss most prompts.
  (setq inhibit-interaction t
        debug-on-signal t
        debug-on-error '(inhibited-interaction)
        debugger (lambda (&rest _) (fzfa-trace-boot-prompted)))
  ;; These ignore `inhibit-interaction'.
  (dolist (name '(read-key read-key-sequence read-key-sequence-vector recursive-edit))
    (fset name (lambda (&rest _) (fzfa-trace-boot-prompted))))
  ;; With a time limit or an event at hand, these wait for nobody.
  (dolist (name '(read-event read-char read-char-exclusive))
    (let ((read (symbol-function name)))
      (fset name (lambda (&optional prompt inherit seconds)
                   (let ((inhibit-interaction (not (or seconds unread-command-events))))
                     (funcall read prompt inherit seconds)))))))

;;;; Loading

(defun fzfa-trace-boot--note-culprit (&rest _)
  "Remember which file is loading, in case this signal ends the load."
  (setq fzfa-trace-boot--culprit
        (and load-file-name (string-prefix-p (fzfa-trace-boot-entry ".") load-file-name) load-file-name)))

(defun fzfa-trace-boot-blame (file text)
  "Give up because of the error TEXT, in FILE or in a file that it was loading."
  (fzfa-trace-boot-give-up
   :file (replace-regexp-in-string "/compiled/[^/]+\\(/[^/]+\\.el\\)c\\'" "\\1" (or fzfa-trace-boot--culprit file))
   :error (substring-no-properties text)))

(defun fzfa-trace-boot-call (file function &rest arguments)
  "Call FUNCTION with ARGUMENTS, and blame an error on FILE."
  (condition-case problem
      (let ((signal-hook-function #'fzfa-trace-boot--note-culprit))
        (apply function arguments))
    ((error quit) (fzfa-trace-boot-blame file (error-message-string problem)))))

(defun fzfa-trace-boot-load-drivers (key live)
  "Load the compiled files of the entry for KEY, with a terminal's if LIVE."
  (dolist (file (directory-files (fzfa-trace-boot-compiled key) t "\\.elc\\'"))
    (let ((name (file-name-base file)))
      (unless (or (featurep (intern name))
                  (member name '("fzfa-trace-compile" "fzfa-trace-vet" "fzfa-trace-defects"))
                  (and (not live) (string-prefix-p "fzfa-trace-live" name)))
        (fzfa-trace-boot-call file #'load file nil t t)
        (fzfa-trace-boot--sign-hook file)))))

(defvar fzfa-trace-boot--signed nil
  "The functions that `fzfa-trace-boot--sign-hook' has made.")

(defun fzfa-trace-boot--sign-hook (file)
  "Have an error in what FILE has added to `fzfa-trace-install-hook' blamed on it."
  (when (boundp 'fzfa-trace-install-hook)
    (setq fzfa-trace-install-hook
          (mapcar (lambda (function)
                    (if (memq function fzfa-trace-boot--signed)
                        function
                      (car (push (lambda () (fzfa-trace-boot-call file function)) fzfa-trace-boot--signed))))
                  fzfa-trace-install-hook))))

(defun fzfa-trace-boot-set-up (key)
  "Call the function that the description names under KEY, if there is one."
  (when-let* ((name (fzfa-trace-boot-get key)))
    (fzfa-trace-boot-call (or (symbol-file (intern name) 'defun) name) (intern name))))

(defun fzfa-trace-boot-main ()
  "Return the subject's main file."
  (expand-file-name (fzfa-trace-boot-get :main) (fzfa-trace-boot-entry :subject)))

(defun fzfa-trace-boot-load-subject ()
  "Load the subject."
  (fzfa-trace-boot-call (fzfa-trace-boot-main) #'require (intern (fzfa-trace-boot-get :feature))
                        (file-name-sans-extension (fzfa-trace-boot-get :main))))

(defun fzfa-trace-boot-use (&rest folders)
  "Put FOLDERS at the front of `load-path'."
  (setq load-path (append folders load-path)))

(defun fzfa-trace-boot-use-libraries ()
  "Put the copies of the user's load path on `load-path'."
  (apply #'fzfa-trace-boot-use (mapcar #'fzfa-trace-boot-entry (fzfa-trace-boot-get :libraries))))

(defun fzfa-trace-boot--prepare ()
  "Refuse an old Emacs, and make this one fit to have its primitives replaced."
  (when (version< emacs-version "29.1")
    (message "This is Emacs %s, and fzfa-trace needs 29.1 or later." emacs-version)
    (kill-emacs 1))
  (setq gc-cons-threshold (* 48 1024 1024)
        native-comp-enable-subr-trampolines nil
        native-comp-jit-compilation nil
        backtrace-on-error-noninteractive nil
        ;; With a tilde here, expanding any file name would search the environment.
        default-directory (expand-file-name default-directory)
        fzfa-trace-boot--description (read (getenv "FZFA_TRACE_SUBJECT")))
  (when noninteractive
    (fzfa-trace-boot--forbid-prompts)))

(defun fzfa-trace-boot--load (live)
  "Load everything, with the files for a terminal if LIVE.
Return nil if it has not been compiled yet."
  (fzfa-trace-boot--prepare)
  (let ((keys (delq nil (list :adapter :subject (and (fzfa-trace-boot-get :drivers) :drivers))))
        ;; Few of these files have a native version, and the search for one is slow.
        (load-no-native t))
    (unless (memq nil (mapcar (lambda (key) (file-directory-p (fzfa-trace-boot-compiled key))) keys))
      (fzfa-trace-boot-use-libraries)
      (fzfa-trace-boot-use (fzfa-trace-boot-entry :subject))
      (apply #'fzfa-trace-boot-use (mapcar #'fzfa-trace-boot-compiled keys))
      ;; None of these files is compressed, and asking the handlers takes as long as reading them.
      (let (file-name-handler-alist)
        (fzfa-trace-boot-load-drivers :adapter live))
      (fzfa-trace-boot-set-up (if live :live-setup :setup))
      (fzfa-trace-boot-load-subject)
      (when (memq :drivers keys)
        (fzfa-trace-boot-load-drivers :drivers live))
      (dolist (pin (fzfa-trace-boot-get :pinned))
        (push (cons (intern (car pin)) (fzfa-trace-boot-call (car pin) #'read (cadr pin))) fzfa-trace--pinned-options))
      (when-let* ((defects (locate-file "fzfa-trace-defects" load-path '(".el" ".elc"))))
        (require 'fzfa-trace-vet)
        (fzfa-trace-boot-call defects #'fzfa-trace-vet-load defects))
      t)))

;;;; Entry points

(defun fzfa-trace-boot-compile ()
  "Fill the cache for this Emacs."
  (fzfa-trace-boot--prepare)
  (load (expand-file-name "fzfa-trace-compile.el" (fzfa-trace-boot-entry :adapter)) nil t t)
  (fzfa-trace-compile-all)
  (fzfa-trace-boot-reply "compiled"))

(defun fzfa-trace-boot-serve ()
  "Answer requests until standard input ends."
  (if (fzfa-trace-boot--load nil)
      (fzfa-trace-serve)
    (fzfa-trace-boot-reply "uncompiled")))

(defun fzfa-trace-boot-live ()
  "Prepare this terminal Emacs to answer requests from its command loop."
  (condition-case problem
      (let ((inhibit-interaction t))
        (if (not (fzfa-trace-boot--load t))
            (fzfa-trace-boot-reply "uncompiled")
          (fzfa-trace-live-prompt-install)
          (fzfa-trace-live-serve)))
    (error (send-string-to-terminal (concat (error-message-string problem) "\r\n"))
           (kill-emacs 1))))

(provide 'fzfa-trace-boot)
;;; fzfa-trace-boot.el ends here
