;;; fzfa-trace-source.el --- Read the slots of fzfa's sources -*- lexical-binding: t; -*-

;;; Commentary:

;; The adapter is compiled without the subject, and a subject may lack a slot.
;; So each slot's position is in a variable, which is 0 if there is none.

;;; Code:

(require 'fzfa-trace-parameters)
(require 'fzfa-trace-tags)

(eval-and-compile
  (defconst fzfa-trace--slots
    '(snapshot total filtered last-result prod-token prod-input current-cmd handle last-gen request-id request-epoch
               request-output request-materialization-key rank
               restart-timer retry-timer separator-overlays display-overlays command directory name history display-state)
    "The slots of a source that drivers read.")

  (defun fzfa-trace--position (slot)
    "Return the variable that has SLOT's position."
    (with-memoization (get slot 'fzfa-trace--position)
      (intern (format "fzfa-trace--%s-position" slot)))))

(defmacro fzfa-trace-slot (slot source)
  "Read SLOT of SOURCE.  The value means nothing if there is no such slot."
  `(aref ,source (with-no-warnings ,(fzfa-trace--position slot))))

(defun fzfa-trace-has-slot-p (slot)
  "Return non-nil if the subject's sources have SLOT."
  (> (symbol-value (fzfa-trace--position slot)) 0))

(defun fzfa-trace-set-slot (slot source value)
  "Set SLOT of SOURCE to VALUE, if the subject has such a slot."
  (when (fzfa-trace-has-slot-p slot)
    (aset source (symbol-value (fzfa-trace--position slot)) value)))

(defun fzfa-trace-lacks-slot-p (accessor)
  "Return non-nil if the string ACCESSOR names a slot that the subject lacks."
  (let ((slot (intern (string-replace "fzfa-source-" "" accessor))))
    (and (memq slot fzfa-trace--slots) (not (fzfa-trace-has-slot-p slot)))))

(defun fzfa-trace-source-install ()
  "Find the subject's slots."
  ;; `cl-struct-slot-offset' would load the whole of cl-macs.
  (let* ((class (get 'fzfa-source 'cl--class))
         (names (and class (mapcar #'cl--slot-descriptor-name (cl--class-slots class)))))
    (dolist (slot fzfa-trace--slots)
      (let ((name (string-replace "fzfa-source-" "" (fzfa-trace-bound (format "fzfa-source-%s" slot)))))
        (set (fzfa-trace--position slot) (1+ (or (seq-position names (intern name)) -1)))))))

(add-hook 'fzfa-trace-install-hook #'fzfa-trace-source-install)
(add-hook 'fzfa-trace-live-install-hook #'fzfa-trace-source-install)
(add-hook 'fzfa-trace-lacking-functions #'fzfa-trace-lacks-slot-p)
(setq fzfa-trace-markers '(fzfa--minibuffer-session fzfa--minibuffer-marker))

(provide 'fzfa-trace-source)
;;; fzfa-trace-source.el ends here
