;;; fzfa-trace-library.el --- Decide a need for a library -*- lexical-binding: t; -*-

;;; Commentary:

;; A need names a library, and may bound its version: "ivy", "ivy<0.14.1" or
;; "ivy>=0.15".  The version is read from the header of the library's source,
;; so nothing is loaded.

;;; Code:

(autoload 'lm-header "lisp-mnt")
(autoload 'lm-version "lisp-mnt")

(defun fzfa-trace-library--version (name path)
  "Return the version in the header of the library NAME on PATH, or nil."
  (when-let* ((source (let (file-name-handler-alist) (locate-file name path '(".el" ".el.gz"))))
              (version (with-temp-buffer
                         (insert-file-contents source nil 0 16384)
                         (lm-version))))
    (ignore-errors (version-to-list version))))

(defun fzfa-trace-library-met-p (need &optional path)
  "Return non-nil if NEED is met: NAME, NAME<VERSION or NAME>=VERSION.
A library whose source gives no version meets no bound.  PATH is a list of
folders to search instead of `load-path'."
  (if (not (string-match "\\`\\([^<>=]+\\)\\(<\\|>=\\)\\(.+\\)\\'" need))
      ;; No folder is remote, and asking the handlers of each would take most of the time.
      (let (file-name-handler-alist) (locate-library need nil path))
    (let* ((name (match-string 1 need))
           (below (equal (match-string 2 need) "<"))
           (bound (version-to-list (match-string 3 need)))
           (version (fzfa-trace-library--version name (or path load-path))))
      (and version (eq below (version-list-< version bound))))))

(defun fzfa-trace-library-wanted-compat (name)
  "Return the version of compat that the library NAME asks for, unless that is met."
  (when-let* ((source (locate-file name load-path '(".el")))
              (header (with-temp-buffer (insert-file-contents source) (lm-header "package-requires")))
              ((string-match "(compat \"\\([0-9.]+\\)\")" header))
              (version (match-string 1 header)))
    ;; From Emacs 30 on, its own compat has all that is up to its version.
    (unless (or (fzfa-trace-library-met-p (concat "compat>=" version)) (and (locate-library "compat") (version<= version emacs-version)))
      version)))

(defun fzfa-trace-module-met-p (need)
  "Like `fzfa-trace-library-met-p' for NEED, in the folder of the real module."
  (when-let* ((path (remove "" (list (getenv "FZFA_TRACE_NATIVE")))))
    (fzfa-trace-library-met-p need path)))

(provide 'fzfa-trace-library)
;;; fzfa-trace-library.el ends here
