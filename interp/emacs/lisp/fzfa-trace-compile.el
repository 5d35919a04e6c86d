;;; fzfa-trace-compile.el --- Fill the cache -*- lexical-binding: t; -*-

;;; Commentary:

;; Compiles the adapter, then the subject, then the drivers that may require it.
;; Each result gets a manifest, by which the tool finds out that it has been
;; damaged, or that a file outside the cache has given it macros and changed since.

;;; Code:

(require 'bytecomp)
(require 'fzfa-trace-boot)

(defun fzfa-trace-compile--loaded ()
  "Return the files that have been loaded."
  (seq-filter #'stringp (mapcar #'car load-history)))

(defun fzfa-trace-compile--outside-p (file)
  "Return non-nil if FILE is neither in the cache nor Emacs's own."
  (and (file-name-absolute-p file)
       (not (string-prefix-p (fzfa-trace-boot-entry ".") file))
       (not (string-prefix-p lisp-directory file))
       (file-readable-p file)))

(defun fzfa-trace-compile--write-manifest (folder)
  "Write the manifest of the compiled files in FOLDER."
  (let ((coding-system-for-write 'utf-8-unix))
    (with-temp-file (expand-file-name "manifest" folder)
      (dolist (file (append (directory-files folder nil "\\.elc\\'")
                            (seq-filter #'fzfa-trace-compile--outside-p (fzfa-trace-compile--loaded))))
        (insert (with-temp-buffer
                  (set-buffer-multibyte nil)
                  (insert-file-contents-literally (expand-file-name file folder))
                  (secure-hash 'sha256 (current-buffer)))
                " " file "\n"))
      (insert "end\n"))))

(defun fzfa-trace-compile--file (file)
  "Compile FILE, or give up with its first error."
  (let ((byte-compile-log-warning-function
         (lambda (text position _fill level)
           (when (eq level :error)
             (fzfa-trace-boot-blame
              file (if (or fzfa-trace-boot--culprit (memq position '(nil 1)))
                       text
                     (with-current-buffer byte-compile-current-buffer
                       (format "Line %d: %s" (line-number-at-pos (min position (point-max)) t) text))))))))
    (setq fzfa-trace-boot--culprit nil)
    (pcase (fzfa-trace-boot-call file #'byte-compile-file file)
      ('nil (fzfa-trace-boot-blame file "It does not compile"))
      ;; `load' tells source from byte code by its content.
      ('no-byte-compile (copy-file file (funcall byte-compile-dest-file-function file))))))

(defun fzfa-trace-compile--entry (key wanted)
  "Compile the entry for KEY, unless that has been done, and put it on `load-path'.
WANTED gives the files to compile.  It is asked until it names no new one."
  (let ((target (fzfa-trace-boot-compiled key)))
    (fzfa-trace-boot-use (fzfa-trace-boot-entry key))
    (unless (file-directory-p target)
      (let* ((draft (make-temp-file "draft" t))
             (byte-compile-warnings nil)
             (byte-compile-dest-file-function
              (lambda (file) (expand-file-name (concat (file-name-nondirectory file) "c") draft)))
             done)
        (while-let ((file (car (seq-difference (funcall wanted) done))))
          (fzfa-trace-compile--file file)
          (push file done))
        (fzfa-trace-compile--write-manifest draft)
        ;; Another Emacs may have got there first.
        (ignore-error file-error (rename-file draft target))))
    (fzfa-trace-boot-use target)))

(defun fzfa-trace-compile--drivers (key)
  "Compile every file of the entry for KEY."
  (fzfa-trace-compile--entry key (lambda () (directory-files (fzfa-trace-boot-entry key) t "\\.el\\'"))))

(defun fzfa-trace-compile--subject-files ()
  "Return the subject's main file, and those of its others that have been required."
  (cons (fzfa-trace-boot-main)
        (seq-filter (lambda (file) (string-prefix-p (fzfa-trace-boot-entry :subject) file)) (fzfa-trace-compile--loaded))))

(defun fzfa-trace-compile-all ()
  "Compile what this Emacs has not compiled before."
  (fzfa-trace-compile--drivers :adapter)
  (fzfa-trace-boot-load-drivers :adapter nil)
  (fzfa-trace-boot-use-libraries)
  (fzfa-trace-boot-set-up :setup)
  (fzfa-trace-compile--entry :subject #'fzfa-trace-compile--subject-files)
  (when (fzfa-trace-boot-get :drivers)
    (fzfa-trace-boot-load-subject)
    (fzfa-trace-compile--drivers :drivers)))

(provide 'fzfa-trace-compile)
;;; fzfa-trace-compile.el ends here
