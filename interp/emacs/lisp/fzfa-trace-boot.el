;;; fzfa-trace-boot.el --- Compile and load the adapter -*- lexical-binding: t; -*-

;;; Commentary:

;; The one file that is loaded from source.  This folder and the subject's are
;; copies named for their content; each Emacs build compiles into a folder of
;; its own inside them.

;;; Code:

(defconst fzfa-trace-boot--adapter (file-name-directory (or load-file-name default-directory))
  "The folder that holds the adapter's source.")

(defvar native-comp-jit-compilation)
(defvar native-comp-enable-subr-trampolines)
(defvar byte-compile-dest-file-function)
(defvar byte-compile-warnings)
(declare-function fzfa-trace-backend-install "fzfa-trace-backend")
(declare-function fzfa-trace-live-serve "fzfa-trace-live")
(declare-function fzfa-trace-live-scorer-install "fzfa-trace-live-scorer")
(declare-function fzfa-trace-serve "fzfa-trace-worker")

(defun fzfa-trace-boot--subject ()
  "Return the folder that has the subject's source."
  (getenv "FZFA_TRACE_SUBJECT"))

(defun fzfa-trace-boot--compiled (folder)
  "Return the folder for what this Emacs compiles from FOLDER."
  (expand-file-name
   (concat emacs-version "-" (substring (md5 (format "%S" (list emacs-build-time system-configuration))) 0 8))
   folder))

(defun fzfa-trace-boot--prepare ()
  "Refuse an old Emacs, and make this one fit to have its primitives replaced."
  (when (version< emacs-version "29.1")
    (message "This is Emacs %s, and fzfa needs 29.1 or later." emacs-version)
    (kill-emacs 1))
  (setq gc-cons-threshold (* 48 1024 1024)
        native-comp-enable-subr-trampolines nil
        native-comp-jit-compilation nil
        backtrace-on-error-noninteractive nil))

(defun fzfa-trace-boot-reply (text)
  "Send TEXT as the answer to the last request."
  (send-string-to-terminal (concat (getenv "FZFA_TRACE_MARKER") text "\n")))

(defun fzfa-trace-boot--compile (folder pattern)
  "Compile the files in FOLDER that match PATTERN, unless that has been done."
  (let ((target (fzfa-trace-boot--compiled folder)))
    (unless (file-directory-p target)
      (let* ((draft (make-temp-file (expand-file-name "draft" folder) t))
             (load-path (cons folder load-path))
             (byte-compile-warnings nil)
             (byte-compile-dest-file-function
              (lambda (file) (expand-file-name (concat (file-name-nondirectory file) "c") draft))))
        (dolist (file (directory-files folder t pattern))
          (unless (eq (byte-compile-file file) t)
            (kill-emacs 1)))
        ;; Another Emacs may have got there first.
        (ignore-error file-error (rename-file draft target))))
    (add-to-list 'load-path target)))

(defun fzfa-trace-boot-compile ()
  "Fill the cache for this Emacs."
  (fzfa-trace-boot--prepare)
  (require 'bytecomp)
  (fzfa-trace-boot--compile fzfa-trace-boot--adapter "\\.el\\'")
  (require 'fzfa-trace-backend)
  (fzfa-trace-backend-install)
  (fzfa-trace-boot--compile (fzfa-trace-boot--subject) "\\`fzfa\\.el\\'")
  (fzfa-trace-boot-reply "compiled"))

(defun fzfa-trace-boot-load (&optional live)
  "Load the compiled adapter and subject.  Return nil if they are not compiled.
The adapter's files for a terminal are loaded only if LIVE."
  (fzfa-trace-boot--prepare)
  (let ((adapter (fzfa-trace-boot--compiled fzfa-trace-boot--adapter))
        (subject (fzfa-trace-boot--compiled (fzfa-trace-boot--subject))))
    (when (and (file-directory-p adapter) (file-directory-p subject))
      (setq load-path (append (list adapter subject (fzfa-trace-boot--subject)) load-path))
      ;; None of these has a native version, and the search for one is slow.
      (let ((load-no-native t))
        (dolist (file (directory-files adapter nil "\\.elc\\'"))
          (when (or live (not (string-prefix-p "fzfa-trace-live" file)))
            (require (intern (file-name-base file))))))
      (if live (fzfa-trace-live-scorer-install) (fzfa-trace-backend-install))
      (require 'fzfa)
      t)))

(defun fzfa-trace-boot-serve ()
  "Answer requests until standard input ends."
  (if (fzfa-trace-boot-load)
      (fzfa-trace-serve)
    (fzfa-trace-boot-reply "uncompiled")))

(defun fzfa-trace-boot-live ()
  "Prepare this terminal Emacs to answer requests from its command loop."
  (condition-case problem
      (let ((inhibit-interaction t))
        (if (fzfa-trace-boot-load t)
            (fzfa-trace-live-serve)
          (fzfa-trace-boot-reply "uncompiled")))
    (error (send-string-to-terminal (concat (error-message-string problem) "\r\n"))
           (kill-emacs 1))))

(provide 'fzfa-trace-boot)
;;; fzfa-trace-boot.el ends here
