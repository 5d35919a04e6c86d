;;; fzfa-trace-blame.el --- Tell a driver's error from the subject's -*- lexical-binding: t; -*-

;;; Commentary:

;; An error is a driver's if, of the calls under way, the innermost that is the
;; subject's or the driver's is the driver's.  A closure has no name, but it shares
;; its byte code with the function that it was made in.

;;; Code:

(require 'fzfa-trace-boot)

(defvar fzfa-trace--signed nil
  "An alist of the functions that drivers have registered, and their files.")

(defvar fzfa-trace-driver-error nil
  "The text of the first error in a catalog's driver during this request, or nil.")

(defun fzfa-trace--in-entry-p (file key)
  "Return non-nil if FILE, which may be nil, is in the cache entry for KEY."
  (and (stringp file) (fzfa-trace-boot-get key) (string-prefix-p (fzfa-trace-boot-entry key) file)))

(defun fzfa-trace-signed (function)
  "Note that FUNCTION belongs to the file that is loading, and return it."
  (when (fzfa-trace--in-entry-p load-file-name :drivers)
    (push (cons function load-file-name) fzfa-trace--signed))
  function)

(defun fzfa-trace--encloses-p (outer inner)
  "Return non-nil if the compiled function INNER is OUTER, or was made in it."
  (and (byte-code-function-p outer)
       (or (eq (aref outer 1) (aref inner 1))
           (seq-some (lambda (constant) (fzfa-trace--encloses-p constant inner)) (aref outer 2)))))

(defun fzfa-trace--driver-functions ()
  "Return an alist of the functions of the catalog's drivers, and their files."
  (append fzfa-trace--signed
          (mapcan (lambda (loaded)
                    (and (fzfa-trace--in-entry-p (car loaded) :drivers)
                         (mapcan (lambda (item) (and (eq (car-safe item) 'defun) (list (cons (symbol-function (cdr item)) (car loaded)))))
                                 (cdr loaded))))
                  load-history)))

(defun fzfa-trace--author (function)
  "Return the driver's file that FUNCTION is from, `subject', or nil for neither."
  (if (symbolp function)
      (let ((file (and (fboundp function) (symbol-file function 'defun))))
        (cond ((fzfa-trace--in-entry-p file :drivers) file)
              ((fzfa-trace--in-entry-p file :subject) 'subject)))
    (or (and (byte-code-function-p function)
             (cdr (seq-find (lambda (known) (fzfa-trace--encloses-p (car known) function)) (fzfa-trace--driver-functions))))
        'subject)))

(defun fzfa-trace-blame-driver (problem calls)
  "Set `fzfa-trace-driver-error' if the error PROBLEM in CALLS is a driver's."
  (when-let* (((fzfa-trace-boot-get :drivers))
              ((not fzfa-trace-driver-error))
              (author (seq-some (lambda (call) (fzfa-trace--author (car call))) calls))
              ((stringp author)))
    (setq fzfa-trace-driver-error
          (format "the driver %s signalled an error, which says nothing about the subject: %s"
                  (expand-file-name (concat (file-name-base author) ".el") (fzfa-trace-boot-entry :drivers))
                  (error-message-string problem)))))

(provide 'fzfa-trace-blame)
;;; fzfa-trace-blame.el ends here
